import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.events.summary import Summariser


def summary(parser, marked, field="text"):
    """Returns the summary of the event whose trigger follows the asterisk."""
    source = marked.replace("*", "")
    document = parser.parse(source, "") if field == "title" else parser.parse("", source)
    analysis = analyse(document, "2025-03-14")
    trigger = next(word for word in document.words if word.start == marked.index("*"))
    return Summariser(document, analysis.references, analysis.in_timex).summary(trigger)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt Steel *closed its mill on Friday.", "Varnholt Steel closed its mill"),
        ("Varnholt closed its mill and *laid off 300 workers.", "Varnholt laid off 300 workers"),
        ("Ida Marsh spoke against the cancelled *merger.", "The cancelled merger"),
        ("Varnholt Steel lost money. It *cut jobs.", "Varnholt Steel cut jobs"),
        ("Ida Marsh, who *founded Orbix in 1998, resigned.", "Ida Marsh founded Orbix"),
        ("Finwell Bank lost data. Customers *sued the bank.", "Customers sued Finwell Bank"),
        ("Kaisa Ilves won, *beating Maria Holt 6-4, 7-5.", "Kaisa Ilves beat Maria Holt 6-4, 7-5"),
        ("*Born in Hamburg, Mara Voss sang.", "Mara Voss was born in Hamburg"),
        ('"He is a leader," *said coach Ann Beck.', "Ann Beck said: He is a leader"),
        ("Orbix's *acquisition of Tenna Labs lifted sales.", "Orbix's acquisition of Tenna Labs"),
    ],
)
def test_a_summary_makes_sense_without_its_article(parser, marked, expected):
    assert summary(parser, marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "Varnholt plans to *close its mill",
        "Varnholt denied that it had *merged with Korrin",
        "Ashgrove ruled out a *sale of Korrin Metals",
        "Korrin allegedly *bribed two inspectors",
        "HydroNova nearly *collapsed",
        "Altair no longer *sells cheese",
        "There is no evidence that Finwell *paid a ransom",
        "Whitmore dismissed claims that she had *asked for a job",
        "Tully accused Renner of *hiding the report",
        "Instead of *cutting jobs, Calder will freeze hiring",
        "Zentrix will *pay a fee if regulators block the deal",
        "If regulators *block the deal, Zentrix will pay a fee",
        "Had Zentrix *settled, it would have paid less",
        "Wei Zhang left Zentrix to *start Lumo",
    ],
)
def test_keeps_the_words_without_which_it_would_mislead(parser, marked):
    assert summary(parser, marked + ".") == marked.replace("*", "")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt *Closes Coastal Mill", "Varnholt closes coastal mill"),
        ("Did Korrin Metals *Hide Losses?", "Did Korrin Metals hide losses?"),
    ],
)
def test_a_headline_reads_as_a_sentence(parser, marked, expected):
    assert summary(parser, marked, "title") == expected
