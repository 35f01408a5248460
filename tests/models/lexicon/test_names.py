import pytest

from newsline_models.lexicon.names import acronyms, entity_id


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("The Varnholt Steel Co., Ltd.", "varnholt-steel"),
        ("VARNHOLT STEEL's", "varnholt-steel"),
        ("Søren Wójcik", "soren-wojcik"),
        ("Dunmore & Sons", "dunmore-and-sons"),
        ("U.S. Harbour Board", "united-states-harbour-board"),
        ("Maria O’Neill", "maria-oneill"),
        ("Aria+", "aria+"),
        ("Limited", "limited"),
        ("?!", ""),
    ],
)
def test_spellings_of_one_name_share_an_id(name, expected):
    assert entity_id(name) == expected


def test_an_acronym_may_leave_out_small_words():
    assert acronyms("Central Bank of Veldria") == {"cbv", "cbov"}
