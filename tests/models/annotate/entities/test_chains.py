import pytest

from newsline_models.annotate.english.analyser import analyse


def referents(parser, text, title=""):
    chains = analyse(parser.parse(title, text), "2025-03-14").references.chains
    return {chain.name: chain.referent() for chain in chains}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Varnholt Steel Chief Executive Ida Marsh resigned.", ["Varnholt Steel", "Ida Marsh"]),
        ("Co-founder Wei Zhang left Zentrix in 2022.", ["Wei Zhang", "Zentrix"]),
        ("Insurer Norvia rose on Monday.", ["Norvia"]),
        ("Orbix AG (ORBX.DE) raised its dividend.", ["Orbix AG"]),
        ("Sen. Carla Whitmore, R-Ohio, ended her campaign.", ["Carla Whitmore"]),
        ("The Pilots' Union of Britain rejected the offer.", ["Pilots' Union of Britain"]),
        ("The Farmers' Alliance walked out.", ["Farmers' Alliance"]),
        ("Marlow's will shut 40 stores.", ["Marlow's"]),
        ("Marlow's stores will shut.", ["Marlow"]),
        ("Everybody cheered as the hosts reached 117-4.", []),
        ("OSLO (Reuters) - Passengers welcomed the change.", []),
    ],
)
def test_finds_whole_names_and_nothing_else(parser, text, expected):
    assert list(referents(parser, text)) == expected


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Ferries go electric", "", []),
        ("Ferries Go Electric", "Nordvik Lines ordered four boats.", ["Nordvik Lines"]),
        ("Mayor Opens New Bridge", "She opened the Kestrel Bridge.", ["Kestrel Bridge"]),
        ("PORT WORKERS END STRIKE", "The strike ended.", []),
        ("Will Petrona Buy Orbix?", "Petrona may buy Orbix.", ["Petrona", "Orbix"]),
        ("Harbour Buys Orbix", "Harbour Energy bought Orbix.", ["Harbour Energy", "Orbix"]),
    ],
)
def test_a_headlines_plain_words_are_no_names(parser, title, text, expected):
    assert list(referents(parser, text, title)) == expected


@pytest.mark.parametrize(
    ("text", "name", "kind", "alias"),
    [
        (
            "Varnholt Steel closed a mill. Varnholt cut jobs.",
            "Varnholt Steel",
            "organisation",
            "Varnholt",
        ),
        ("José Álvarez resigned. Álvarez apologised.", "José Álvarez", "person", "Álvarez"),
        (
            "The National Audit Bureau (NAB) met. The NAB voted.",
            "National Audit Bureau",
            "organisation",
            "NAB",
        ),
        (
            "Redmoor United beat Ashby Town. Ashby sacked its coach.",
            "Ashby Town",
            "organisation",
            "Ashby",
        ),
        (
            "Talvo recalled the Talvo Sprint X2. The Sprint X2 sold well.",
            "Talvo Sprint X2",
            "product",
            "Sprint X2",
        ),
        (
            "The Halbrook 500 index fell 2%. The Halbrook lost 90 points.",
            "Halbrook 500",
            "index",
            "Halbrook",
        ),
    ],
)
def test_a_short_form_joins_its_full_name(parser, text, name, kind, alias):
    referent = referents(parser, text)[name]
    assert (referent.kind, referent.aliases) == (kind, (alias,))


def test_a_maker_is_not_its_model(parser):
    found = referents(parser, "Kessler halted production of the Kessler Vento. Kessler cut jobs.")
    assert {name: r.kind for name, r in found.items()} == {
        "Kessler": "organisation",
        "Kessler Vento": "product",
    }
