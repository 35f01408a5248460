import pytest

from newsline import client
from newsline.client import connection


@pytest.fixture(autouse=True)
def _small_pages_and_short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "PAGE_EVENTS", 2)
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.005)
    monkeypatch.setattr(client, "LONGEST_PAUSE_SECONDS", 0.05)
