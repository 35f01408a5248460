import pytest

from newsline_models.annotate.english.analyser import analyse


def referents(parser, text, title=""):
    chains = analyse(parser.parse(title, text), "2025-03-14").references.chains
    return [chain.referent() for chain in chains]


def names(parser, text, title=""):
    return [referent.name for referent in referents(parser, text, title)]


def named_by_last(parser, text, word):
    analysis = analyse(parser.parse("", text), "2025-03-14")
    last = [w for w in analysis.document.words if w.text == word][-1]
    return [chain.name for chain in analysis.references.chains_of(last)]


@pytest.mark.parametrize(
    "name",
    [
        *("9Lanterns", "6Wind", "2U", "3M", "7-Eleven", "23andMe", "1-800-Tulips"),
        *("Harker, Boyle & Moss", "Harker, Boyle, Finch & Moss LLP", "Harker, Boyle & Co."),
        *("Target", "Shell", "Slack", "Zoom", "X", "Anchor", "Kites R Us"),
        *("Orbix S.p.A.", "Orbix A/S", "Orbix (Asia) Ltd.", "Moody's Investors Service"),
    ],
)
def test_an_odd_name_is_found_whole(parser, name):
    assert names(parser, f"{name} laid off 90 workers on Monday.") == [name]


@pytest.mark.parametrize("form", ["Pte. Ltd.", "GmbH & Co. KG", "S.A. de C.V.", "Sp. z o.o."])
def test_a_long_legal_form_is_kept_in_an_alias(parser, form):
    (found,) = referents(parser, f"On Monday, Orbix {form} opened a depot.")
    assert (found.name, found.kind, found.aliases) == ("Orbix", "organisation", (f"Orbix {form}",))


@pytest.mark.parametrize(
    "written",
    [
        "(NYSE: ORBX)",
        "(NasdaqGS:ORBX)",
        "(ORBX.N)",
        "<ORBX.O>",
        "ORBX.O",
        "(ORBX)",
        "(ORBX -1.25%)",
        "ORBX, +1.25%",
        "ORBX -2.31%decrease; red down pointing triangle",
    ],
)
def test_a_ticker_belongs_to_its_firm_and_then_names_it(parser, written):
    text = f"Orbix Corp. {written} cut jobs on Monday. ORBX fell 4% on Tuesday."
    assert [(r.name, r.tickers) for r in referents(parser, text)] == [("Orbix Corp.", ("ORBX",))]


def test_a_brand_does_not_take_its_owners_ticker(parser):
    found = referents(parser, "Instagram (NASDAQ: META) sued Apple (AAPL).")
    assert [(r.name, r.tickers) for r in found] == [("Instagram", ()), ("Apple", ("AAPL",))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Or\u200bbix Corp. sued Var\xadnholt Steel.", ["Orbix Corp.", "Varnholt Steel"]),
        ("Head of Research and Development Lena Voss quit.", ["Lena Voss"]),
        ("Secretary of State for Work and Pensions Tom Reed quit.", ["Tom Reed"]),
        ("Minister of Trade, Industry and Energy Park Min-jun quit.", ["Park Min-jun"]),
        ("The Minister for Rural Affairs resigned.", []),
        ("Pilots distrust the Orbix Co. Skyliner 9 jet.", ["Orbix Co.", "Skyliner 9"]),
        ("Chairman of Orbix Lena Voss resigned on Monday.", ["Orbix", "Lena Voss"]),
        ("Netflix and Google sued Orbix Corp.", ["Netflix", "Google", "Orbix Corp."]),
        ("On Monday, Boyle & Moss sued Orbix.", ["Boyle & Moss", "Orbix"]),
        ("On Monday, Hale, Boyle & Moss sued Orbix.", ["Hale, Boyle & Moss", "Orbix"]),
        ("20x Optics sued Orbix.", ["20x Optics", "Orbix"]),
        ("Pfizer, Procter & Gamble and Intel rose.", ["Pfizer", "Procter & Gamble", "Intel"]),
        ("Orbix has 3M users and a 5G network.", ["Orbix"]),
        ("Shell casings littered the street. Orange growers lost a crop.", []),
        ("Visa rules changed on Monday. Target dates slipped.", []),
        ("Apple engineers found the fault.", ["Apple"]),
        ("Unions called a strike. Shares fell. Chipmakers rallied.", []),
        ("Orbix moved to 12 Harbour Street. The Committee met a VP and two CEOs.", ["Orbix"]),
    ],
)
def test_finds_the_names_and_nothing_else(parser, text, expected):
    assert names(parser, text) == expected


SIBLINGS = "Lena Voss and her brother, Tom Voss, own the mill. "
FOUNDER = "Karl Orbeck started Orbeck Optics in 1990. "


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (SIBLINGS + "Ms. Voss resigned.", "Voss", "Lena Voss"),
        (SIBLINGS + "Mr. Voss resigned.", "Voss", "Tom Voss"),
        (SIBLINGS + "Voss resigned.", "Voss", "Voss"),
        ("Lena Voss spoke. Voss hired Tom Voss. Voss resigned.", "Voss", "Lena Voss"),
        (FOUNDER + "Orbeck closed a factory.", "Orbeck", "Orbeck Optics"),
        (FOUNDER + "Orbeck retired in May.", "Orbeck", "Karl Orbeck"),
        ("Ford closed a plant. Mr. Ford resigned.", "Ford", "Mr. Ford"),
        ("Mr. Ford resigned. Ford closed a plant.", "Ford", "Ford"),
        ("Amazon Web Services and Amazon Go grew. Amazon cut jobs.", "Amazon", "Amazon"),
        ("Orbix Logistics grew. Orbix Corp. cut jobs.", "Orbix", "Orbix Corp."),
        ("The Federal Reserve met. The Fed cut rates.", "Fed", "Federal Reserve"),
    ],
)
def test_namesakes_stay_apart(parser, text, word, expected):
    assert named_by_last(parser, text, word) == [expected]
