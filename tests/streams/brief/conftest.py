import pytest

from newsline.delivery.brief.query import Query
from newsline.delivery.brief.reading import BriefReader


@pytest.fixture
def brief(store):
    return lambda *names, **options: BriefReader(store, Query.parse(names, **options)).read()
