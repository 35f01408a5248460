import pytest

from newsline_models.annotate.english.events.status import status_of

# The event is the word after the asterisk.
CASES = {
    "happened": [
        "Varnholt *closed its mill.",
        "Varnholt said it had *closed its mill.",
        "Varnholt managed to *sell its mill.",
        "Varnholt not only *closed its mill but sold it.",
        "Varnholt *denied the merger.",
        "Varnholt rejected the *offer.",
        "Sales nearly *doubled.",
        "The car went on *sale in May.",
        "Why did Varnholt *close its mill?",
        "Astra became the third company to *reach the Moon.",
        "The index rose to *close at 7,902.",
    ],
    "planned": [
        "Varnholt will *close its mill.",
        "Varnholt plans to *close its mill.",
        "Varnholt said it would *close its mill.",
        "Varnholt agreed to *buy Korrin.",
        "Varnholt postponed the *launch.",
        "The car will go on *sale in May.",
    ],
    "possible": [
        "Varnholt may *close its mill.",
        "Varnholt threatened to *close its mill.",
        "Varnholt is considering a *sale.",
        "Varnholt allegedly *bribed two inspectors.",
        "Varnholt has reportedly *sold its mill.",
        "Varnholt is said to be *weighing a bid.",
        "Tully accused Renner of *hiding the report.",
        "She dismissed claims that she had *asked for a job.",
        "If regulators *block the deal, Varnholt will pay a fee.",
        "If regulators block the deal, Varnholt will *pay a fee.",
        "Had Zentrix *settled, it would have paid less.",
        "Did Korrin Metals *hide losses?",
    ],
    "negated": [
        "Varnholt did not *close its mill.",
        "Varnholt denied that it had *merged with Korrin.",
        "Varnholt denied a *merger with Korrin.",
        "The firms called off their *merger.",
        "Varnholt ruled out a *sale.",
        "Varnholt failed to *acquire Korrin.",
        "Varnholt no longer *sells steel.",
        "Varnholt nearly *collapsed in 2020.",
        "Varnholt began work without *obtaining a permit.",
        "Instead of *cutting jobs, Varnholt will freeze hiring.",
        "Neither Altair nor Brisco has *commented.",
        "It is not true that Petrona has *sold its refinery.",
        "The firm said reports that it had *filed for bankruptcy were false.",
    ],
}


@pytest.mark.parametrize(
    ("marked", "expected"), [(text, status) for status, texts in CASES.items() for text in texts]
)
def test_an_event_is_as_certain_as_the_text_makes_it(parser, marked, expected):
    words = parser.parse("", marked.replace("*", "")).words
    assert status_of(next(w for w in words if w.start == marked.index("*"))) == expected
