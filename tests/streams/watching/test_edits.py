import pytest

from newsline.watching.edits import MAX_ALIASES, Draft
from newsline_models.errors import InputError
from newsline_models.link.watchlist import Watch


@pytest.fixture
def draft():
    return Draft([Watch("Société Vellane", ("SV",))])


def test_the_same_name_in_another_spelling_gains_the_aliases(draft):
    draft.add("SOCIETE VELLANE S.A.", ["sv", " Vellane\nGroup ", "Societe Vellane's"])
    assert draft.watches == (Watch("Société Vellane", ("SV", "Vellane Group")),)


@pytest.mark.parametrize(
    ("name", "aliases", "cause"),
    [
        ("Silver Valley", ["SV"], "'SV' already stands for 'Société Vellane'"),
        ("sv", [], "already stands for"),
        ("Orsk Bank", ["Societe Vellane"], "already stands for"),
        ("?!", [], "no letter or digit"),
        ("Orsk Bank", [""], "no letter or digit"),
        ("x" * 201, [], "over 200 characters"),
        ("Orsk Bank", [f"a{n}" for n in range(MAX_ALIASES + 1)], "over 100 aliases"),
    ],
)
def test_a_refused_edit_names_its_cause_and_changes_nothing(draft, name, aliases, cause):
    before = draft.watches
    with pytest.raises(InputError, match=cause):
        draft.add(name, aliases)
    assert draft.watches == before


def test_removing_an_alias_keeps_the_name_and_frees_the_alias(draft):
    draft.remove("sv")
    draft.add("Silver Valley", ["SV"])
    assert draft.watches == (Watch("Silver Valley", ("SV",)), Watch("Société Vellane"))


def test_removing_a_name_takes_its_aliases_along(draft):
    draft.remove("societe-vellane")
    assert (draft.watches, draft.find("SV")) == ((), None)


def test_removing_an_unknown_name_offers_close_ones(draft):
    with pytest.raises(InputError, match="Close matches: Société Vellane"):
        draft.remove("Societe Velane")
