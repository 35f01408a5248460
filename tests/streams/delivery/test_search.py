import pytest

from newsline import Entity
from newsline.delivery.naming import Names
from newsline.delivery.search import search
from newsline_models.link import Watch

ENTITIES = [  # the busiest first
    Entity(id="varnholt-steel", name="Varnholt Steel", aliases=("Vee Works",), tickers=("VRNHT",)),
    Entity(id="tarn-air", name="Tarn Air Group Plc", aliases=("Skyline Nine",)),
    Entity(id="united-kingdom-gas-board", name="U.K. Gas Board", aliases=("Skyline Nine",)),
    Entity(id="societe-vellane", name="Société Vellane"),
    Entity(id="steel", name="Steel"),
]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("STEEL", ["steel", "varnholt-steel"]),
        ("Tarn Air Group P", ["tarn-air"]),
        ("uk", ["united-kingdom-gas-board"]),
        ("vrnht", ["varnholt-steel"]),
        ("vee wor", ["varnholt-steel"]),
        ("société v", ["societe-vellane"]),
        ("Varnhlot", ["varnholt-steel"]),
        ("Varnolt Steel Ltd", ["varnholt-steel"]),
        ("velllane", ["societe-vellane"]),
        ("skyline mine", ["tarn-air", "united-kingdom-gas-board"]),
        ("Vornhalt", []),
        ("gaz", []),
        ("steel vee", []),
        ("(.*", []),
    ],
)
def test_search_finds_names_aliases_and_tickers_despite_one_typo(query, expected):
    assert [one.id for one in search(query, ENTITIES)] == expected


def names(*ids, watches=()):
    return Names(watches, {*ids, *(one.id for one in ENTITIES)}.intersection, lambda: ENTITIES)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Varnholt Steel Ltd", "varnholt-steel"),
        ("vrnht", "varnholt-steel"),
        ("Vee Works Inc.", "varnholt-steel"),
        ("Skyline Nine", "skyline-nine"),  # two entities have this alias
        ("AMZN", "amazon"),
        ("amazon-com", "amazon"),
        ("?", ""),
    ],
)
def test_a_name_alias_ticker_or_earlier_id_leads_to_one_entity(typed, expected):
    assert names().id_of(typed) == expected


def test_a_candidate_with_events_comes_first_and_a_listed_id_always_opens():
    assert names("amazon-com").id_of("Amazon.com") == "amazon-com"
    assert names("amazon", "amazon-com").id_of("Amazon.com") == "amazon"
    assert names("amazon", "amazon-com").id_of("amazon-com") == "amazon-com"


def test_the_watchlist_overrules_tables_and_stored_aliases():
    watched = names("amazon", "shops", watches=[Watch("Shops", ("Amazon", "Vee Works"))])
    assert {watched.id_of(one) for one in ("amazon", "AMZN", "Vee Works")} == {"shops"}
