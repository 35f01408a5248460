import pytest

from newsline_models.link.watchlist import Watch, Watchlist
from newsline_models.records import Referent


@pytest.mark.parametrize(
    ("watched", "name", "kind", "matches"),
    [
        ("Varnholt Steel", "VARNHOLT STEEL Ltd.", "organisation", True),
        ("Jose Alvarez", "José Álvarez", "person", True),
        ("Ida Marsh", "Ida K. Marsh", "person", True),
        ("Ida Marsh", "Leo Marsh", "person", False),
        ("Varnholt Steel Holdings", "Varnholt Steel", "organisation", True),
        ("National Audit Bureau", "NAB", "organisation", True),
        ("Talvo", "Talvo Sprint X2", "product", False),
        ("Talvo X200", "X200", "product", True),
        ("Talvo X200", "Talvo X300", "product", False),
        ("Talvo X200", "Talvo", "organisation", False),
        ("Halbrook 500 Index", "Halbrook 500", "index", True),
        ("Veldria Air", "Veldria", "place", False),
    ],
)
def test_a_watched_name_covers_its_own_forms_only(watched, name, kind, matches):
    referent = Referent(name=name, kind=kind)
    found = Watchlist([Watch(watched)]).for_referent(referent, [referent])
    assert [entity.name for entity in found] == [watched] * matches


def test_an_alias_leads_to_the_watched_name():
    watchlist = Watchlist([Watch("Varnholt Steel", aliases=("Big V",))])
    (entity,) = watchlist.for_referent(Referent(name="Big V", kind="other"), [])
    assert (entity.id, entity.name) == ("varnholt-steel", "Varnholt Steel")


def test_a_firm_does_not_cover_its_founder():
    founder = Referent(name="Helena Brandt", kind="person", aliases=("Brandt",))
    assert Watchlist([Watch("Brandt")]).for_referent(founder, [founder]) == []


@pytest.mark.parametrize(
    ("phrase", "matches"),
    [
        ("the coastal mill", True),
        ("two old coastal mills", True),
        ("the mill", False),
        ("coastal mill workers", False),
    ],
)
def test_a_watched_phrase_covers_those_that_end_with_it(phrase, matches):
    assert bool(Watchlist([Watch("coastal mill")]).for_phrase(phrase)) == matches
