import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.events.amounts import amounts_in


@pytest.fixture(scope="module")
def amounts(parser):
    def find(text, words=slice(None)):
        document = parser.parse("", text)
        found = amounts_in(
            document.words[words], document, analyse(document, "2025-03-12").in_timex
        )
        return [(amount.text, amount.value, amount.unit) for amount in found]

    return find


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$2.6 billion", 2.6e9, "USD"),
        ("$4.1 Million", 4.1e6, "USD"),
        ("$3B", 3e9, "USD"),
        ("€40m", 40e6, "EUR"),
        ("£1.2bn", 1.2e9, "GBP"),
        ("US$300,000", 3e5, "USD"),
        ("C$8 million", 8e6, "CAD"),
        ("HK$1.5 billion", 1.5e9, "HKD"),
        ("CHF 20 million", 20e6, "CHF"),
        ("5 billion euros", 5e9, "EUR"),
        ("two million Australian dollars", 2e6, "AUD"),
        ("half a billion dollars", 5e8, "USD"),
        ("1.4 trillion won", 1.4e12, "KRW"),
        ("Rs 500 crore", 5e9, "INR"),
        ("Rs 2,50,000", 250_000, "INR"),
        ("79 cents", 0.79, "USD"),
        ("45p", 0.45, "GBP"),
        ("12 percent", 12, "%"),
        ("twelve per cent", 12, "%"),
        ("0.5%", 0.5, "%"),
    ],
)
def test_a_sum_has_its_words_its_value_and_its_currency(amounts, text, value, unit):
    assert amounts(f"Varnholt paid {text} for the mill.") == [(text, value, unit)]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("900 jobs", 900, "jobs"),
        ("2000 jobs", 2000, "jobs"),
        ("two dozen stores", 24, "stores"),
        ("1,200 full-time workers", 1200, "workers"),
        ("1.2 million electric vehicles", 1.2e6, "vehicles"),
        ("300 of its staff", 300, "staff"),
        ("25 basis points", 25, "basis points"),
        ("50 pounds", 50, "pounds"),
    ],
)
def test_a_count_has_the_thing_counted_as_its_unit(amounts, text, value, unit):
    assert amounts(f"Varnholt shed {text} of its own on Monday.") == [(text, value, unit)]


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("$5 to $7 billion", 5e9, 7e9, "USD"),
        ("$5-7bn", 5e9, 7e9, "USD"),
        ("3 to 4 million euros", 3e6, 4e6, "EUR"),
        ("10-15%", 10, 15, "%"),
        ("200 to 300 jobs", 200, 300, "jobs"),
    ],
)
def test_the_ends_of_a_range_share_their_scale_and_unit(amounts, text, low, high, unit):
    assert amounts(f"Varnholt expects to lose {text}.") == [(text, low, unit), (text, high, unit)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It paid 5 billion euros ($5.6 billion).", [(5e9, "EUR"), (5.6e9, "USD")]),
        ("It earned 79 cents a share.", [(0.79, "USD")]),
        ("It will spend between $2 and $3 million.", [(2e6, "USD"), (3e6, "USD")]),
        ("Sales rose 5% to $2 billion.", [(5, "%"), (2e9, "USD")]),
        ("Sales rose in 2024 to 3,000 cars.", [(3000, "cars")]),
        ("It paid $500 to 3,000 workers.", [(500, "USD"), (3000, "workers")]),
        ("It signed a $2-billion deal.", [(2e9, "USD")]),
        ("It recalled 9,000 Model 3 cars.", [(9000, "cars")]),
    ],
)
def test_neighbouring_numbers_are_told_apart(amounts, text, expected):
    assert [amount[1:] for amount in amounts(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Varnholt restated its 2019 results on March 3.",
        "The strike lasted 40 days.",
        "Ida Marlow, 54, is 12 years older than the 42-year-old founder.",
        "Varnholt recalled Model 3 cars and iPhone 11 cases.",
        "S&P 500 companies and FTSE 100 banks fell.",
        "It opened its 100th store, one of the largest stores.",
        "It began Chapter 11 proceedings over COVID-19 losses.",
        "It sells 5G phones, 4K screens and 3M masks.",
    ],
)
def test_times_ages_names_and_ranks_are_not_amounts(amounts, text):
    assert amounts(text) == []


def test_only_the_given_words_are_read(amounts):
    text = "Varnholt cut 900 jobs after losing $4 million."
    assert amounts(text, slice(4)) == [("900 jobs", 900, "jobs")]
    assert amounts(text, slice(0)) == []
