from functools import cache

import pytest

from newsline.methods import annotating, load_method
from newsline.store import entity_state
from newsline.store.connection import Store
from streams.conveyor import Conveyor


@pytest.fixture(scope="session")
def annotate():
    with annotating(load_method()) as annotate_one:
        yield cache(annotate_one)


@pytest.fixture
def store(redis_address, namespace):
    with Store(redis_address, namespace) as opened:
        yield opened


@pytest.fixture
def conveyor(store, annotate):
    return Conveyor(store, annotate)


@pytest.fixture(params=["short", "long"])
def layout(request, monkeypatch):
    """Runs a test with each of the two ways in which Redis holds a timeline."""
    if request.param == "long":
        monkeypatch.setattr(entity_state, "LONG_EVENTS", 1)
