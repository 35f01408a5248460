"""Schemathesis tries each documented route with good and bad requests."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from hypothesis import given as for_all
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from newsline.outbound import guard
from streams.conveyor import guard_of
from streams.stories import closure

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
ENDLESS_OR_UNREADY = ("/updates", "/readyz")  # both have tests of their own


@pytest.fixture
def operations(api, conveyor, store, monkeypatch):
    # No made-up address may be connected to, and the server's resolver knows no name.
    monkeypatch.setattr(guard, "is_public", lambda address: False)
    guard_of(store).take_over()
    with api.backend.broker() as broker:
        broker.create_topics()
    conveyor.feed(closure())
    schema = schemathesis.openapi.from_url(f"{api.base_url}/openapi.json")
    found = (result.ok() for result in schema.get_all_operations())
    return [operation for operation in found if not operation.path.endswith(ENDLESS_OR_UNREADY)]


def test_no_request_causes_a_server_error_or_an_undocumented_answer(operations):
    assert len(operations) >= 14
    for operation in operations:
        modes = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @settings(
            max_examples=25,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @for_all(st.one_of(*modes), st.booleans())
        def ask(case, known):
            if known and "entity_id" in (case.path_parameters or {}):
                case.path_parameters["entity_id"] = "boeing"
            case.call_and_validate(checks=CHECKS)

        ask()
