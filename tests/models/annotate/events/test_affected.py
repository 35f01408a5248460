import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.events.arguments import find_arguments

ORBIX, VOSS = "Orbix Corp.", "Lena Voss"


def reached(parser, title, text, trigger):
    analysis = analyse(parser.parse(title, text), "2025-03-14")
    word = [w for w in analysis.triggers if w.lower == trigger][-1]
    heads = [head for _, head in find_arguments(word, analysis.references)]
    return {chain.name for head in heads for chain in analysis.references.chains_of(head)}


@pytest.mark.parametrize(
    ("text", "trigger", "expected"),
    [
        ("Orbix Corp. elected Lena Voss president on Monday.", "elected", {ORBIX, VOSS}),
        ("Orbix Corp. made Lena Voss chairwoman on Monday.", "made", {ORBIX, VOSS}),
        ("Lena Voss was named head of Orbix Corp. on Monday.", "named", {ORBIX, VOSS}),
        ("Orbix Corp.'s chief executive resigned on Monday.", "resigned", {ORBIX}),
        ("Orbix Corp. CEO Lena Voss stepped down.", "stepped", {ORBIX, VOSS}),
        ("Lena Voss, the head of Orbix Corp., was fired.", "fired", {ORBIX, VOSS}),
        ("Lena Voss resigned as chairwoman of Orbix Corp.", "resigned", {ORBIX, VOSS}),
        ("Orbix Corp. chairwoman Lena Voss spoke. Voss resigned.", "resigned", {ORBIX, VOSS}),
        ("Orbix Corp. analyst Lena Voss resigned.", "resigned", {VOSS}),
        ("Regulators opened an inquiry into Orbix Corp.'s accounts.", "opened", {ORBIX}),
        ("A court imposed a fine of $5 million on Orbix Corp.", "imposed", {ORBIX}),
        ("Police are investigating whether Orbix Corp. paid bribes.", "investigating", {ORBIX}),
        ("Lena Voss brought a lawsuit against Orbix Corp.", "brought", {ORBIX, VOSS}),
    ],
)
def test_an_event_reaches_everyone_it_is_about(parser, text, trigger, expected):
    assert reached(parser, "", text, trigger) == expected


@pytest.mark.parametrize("title", ["Orbix names Lena Voss CFO", "Orbix Names Lena Voss President"])
def test_a_headline_appointment_reaches_the_firm_and_the_appointee(parser, title):
    assert reached(parser, title, "", "names") == {"Orbix", VOSS}
