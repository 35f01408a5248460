import pytest

from newsline.outbound import guard
from newsline.store.webhooks import entries
from newsline.webhooks.signing import new_secret
from streams.sites import resolve

URL = "https://me:hush@wire.test/hush?k=hush"


@pytest.fixture
def public(api, monkeypatch):
    """No dispatcher runs here, so nothing is connected to."""
    api.backend.resolver = resolve
    monkeypatch.setattr(guard, "is_public", lambda address: True)


def test_a_webhook_is_added_listed_and_removed_and_its_secret_shown_once(api, public, store):
    wanted = {"url": URL, "entities": ["Boeing"], "min_salience": 0.5, "format": "slack"}
    added, again = (api.post("/v1/webhooks", json=wanted) for _ in range(2))
    assert (added.status_code, again.status_code, again.json()["secret"]) == (201, 200, None)
    assert added.json()["secret"] == entries(store)[0].secret
    assert entries(store)[0].trusted_host is None
    listed = api.get("/v1/webhooks")
    (hook,) = listed.json()["webhooks"]
    assert (hook["origin"], hook["entities"]) == ("https://wire.test", ["boeing"])
    assert "hush" not in added.text + again.text + listed.text
    assert "whsec" not in listed.text
    other = api.post("/v1/webhooks", json=wanted | {"secret": new_secret()})
    assert "another secret" in other.json()["detail"]
    assert [api.delete(f"/v1/webhooks/{hook['id']}").status_code for _ in range(2)] == [204, 404]


def test_a_webhook_takes_the_filters_of_a_timeline(api, public):
    wanted = {"url": URL, "main": True, "with": "Quillon Energy"}
    for types, status in (("deal", 201), (["deal"], 200), (["merger"], 422)):
        assert api.post("/v1/webhooks", json=wanted | {"type": types}).status_code == status
    (hook,) = api.get("/v1/webhooks").json()["webhooks"]
    assert (hook["main"], hook["type"], hook["with"]) == (True, ["deal"], "quillon-energy")


def test_a_private_or_malformed_webhook_is_refused_without_being_quoted(api, store):
    api.backend.resolver = resolve
    for wanted, reason in [
        ({"url": URL}, "not a public address"),
        ({"url": "http://127.0.0.1/hush"}, "not a public address"),
        ({"url": "https://unknown.test/hush"}, "no host is named"),
        ({"url": "ftp://wire.test/hush"}, "whole address"),
        ({"url": URL, "secret": "hush"}, "base64"),
        ({"url": URL, "secret": "hush-é" * 8}, "base64"),
        ({"url": URL, "entities": ["?"]}, "not a name"),
        ({"url": URL, "entity": "Boeing"}, "unknown field"),
        ({"url": URL, "min_salience": 2}, "min_salience"),
    ]:
        answer = api.post("/v1/webhooks", json=wanted)
        assert answer.status_code == 422
        assert reason in answer.text
        assert "hush" not in answer.text
    assert entries(store) == []
