import pytest

from newsline_models.annotate.english.analyser import analyse

MILL = "Varnholt Steel closed a mill. "
FOUNDER = "Helena Brandt, who founded Brandt Optics, resigned. "
PAIR = "Altair Foods and Brisco Dairy signed a deal. "
RECALL = "Talvo Motors is recalling the Talvo Sprint X2. The Sprint X2 went on sale in 2023. "


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (MILL + "It also cut jobs.", "It", ["Varnholt Steel"]),
        (MILL + "The steelmaker blamed imports.", "steelmaker", ["Varnholt Steel"]),
        (MILL + "The other steelmaker blamed imports.", "steelmaker", []),
        (
            MILL * 3 + "Orbix Inc. CEO Ida Marsh said the company will hire.",
            "company",
            ["Orbix Inc."],
        ),
        (MILL + "The union objected.", "union", []),
        (MILL + "It is unclear whether jobs will go.", "It", []),
        (MILL + '"We had no choice," chief executive Ida Marsh said.', "We", ["Varnholt Steel"]),
        (MILL + '"I am sorry," chief executive Ida Marsh said.', "I", ["Ida Marsh"]),
        (FOUNDER + "Brandt said she would stay on the board.", "Brandt", ["Helena Brandt"]),
        (FOUNDER + "Brandt said it would seek a successor.", "Brandt", ["Brandt Optics"]),
        (FOUNDER + "The company posted a loss.", "company", ["Brandt Optics"]),
        (PAIR + "Both declined to comment.", "Both", ["Altair Foods", "Brisco Dairy"]),
        (PAIR + "The two firms will share a plant.", "firms", ["Altair Foods", "Brisco Dairy"]),
        (PAIR + "They will share a plant.", "They", ["Altair Foods", "Brisco Dairy"]),
        (RECALL + "The sedan has weak brakes.", "sedan", ["Talvo Sprint X2"]),
        (RECALL + "The carmaker apologised.", "carmaker", ["Talvo Motors"]),
        (RECALL + "Its chief executive apologised.", "Its", ["Talvo Motors"]),
        ("Anouk Devereux quit. Olaf Renner accepted her resignation.", "her", ["Anouk Devereux"]),
        ("Daniel Okafor scored twice. The striker joined in July.", "striker", ["Daniel Okafor"]),
        ("Gov. Tom Ibarra spoke. The governor will run.", "governor", ["Tom Ibarra"]),
        ("Zentrix cut jobs. The company lost money.", "company", ["Zentrix"]),
        ("The Trade Commission fined Orbix. The regulator met.", "regulator", ["Trade Commission"]),
        ("The Halbrook 500 fell 90 points. The index is down 8%.", "index", ["Halbrook 500"]),
    ],
)
def test_resolves_the_last_such_word(parser, text, word, expected):
    analysis = analyse(parser.parse("", text), "2025-03-14")
    anaphor = [w for w in analysis.document.words if w.text == word][-1]
    assert sorted(chain.name for chain in analysis.references.chains_of(anaphor)) == expected


@pytest.mark.parametrize(
    ("text", "word", "expected", "is_sure"),
    [
        (MILL, "Steel", ["Varnholt Steel"], True),
        (MILL + "The company blamed imports.", "company", ["Varnholt Steel"], True),
        ("Orbix Corp. said it would sue Norvia Inc.", "it", ["Orbix Corp."], True),
        ("Orbix Corp. sued Norvia Inc. on Monday. It lost.", "It", ["Orbix Corp."], False),
        (MILL + "It is a big loss.", "It", ["Varnholt Steel"], False),
        (MILL + "The Kelso, Ohio-based company apologised.", "company", ["Varnholt Steel"], True),
        (PAIR + "The company raised $2 billion.", "company", [], False),
        (MILL + "The Varnholt subsidiary raised $2 billion.", "subsidiary", [], False),
        (MILL + "A startup objected. The company raised $2 billion.", "company", [], False),
        (PAIR + "Two managers were convicted. Both served jail sentences.", "Both", [], False),
        (
            "Orbix Corp. fired Lena Voss and Tom Reed. Both served jail sentences.",
            "Both",
            ["Lena Voss", "Tom Reed"],
            True,
        ),
    ],
)
def test_is_sure_only_without_a_rival(parser, text, word, expected, is_sure):
    analysis = analyse(parser.parse("", text), "2025-03-14")
    anaphor = [w for w in analysis.document.words if w.text == word][-1]
    names = sorted(chain.name for chain in analysis.references.chains_of(anaphor))
    assert (names, analysis.references.is_sure(anaphor)) == (expected, is_sure)
