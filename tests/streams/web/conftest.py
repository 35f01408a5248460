import pytest

from newsline.web import caching
from streams.serving import serving


@pytest.fixture
def api(store, kafka_address, monkeypatch):
    monkeypatch.setattr(caching, "FRESH_SECONDS", 0)
    with serving(store, kafka_address) as client:
        yield client
