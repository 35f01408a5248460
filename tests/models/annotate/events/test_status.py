import pytest

from newsline_models.annotate.english.events.status import status_of

# The event is the word after the asterisk.
CASES = {
    "happened": [
        "Varnholt agreed to *buy Korrin.",
        "Varnholt has decided to *leave the venture.",
        "Varnholt announced a *deal with Korrin.",
        "The firms *called off their merger.",
        "The firms called off their *merger.",
        "Varnholt *scrapped the launch.",
        "Varnholt scrapped the *launch.",
        "Varnholt dropped plans to *build a mill.",
        "Varnholt abandoned its bid to *buy Korrin.",
        "Varnholt had to *close its mill.",
        "Police are looking into the *crash.",
        "Varnholt *considers Korrin a rival.",
        "The fine *weighed on its shares.",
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
        "Varnholt will agree to *sell its mill.",
        "Varnholt will cancel the *launch.",
        "Varnholt is working on *building a mill.",
        "Shares fell ahead of the *vote.",
        "Varnholt will make its first *delivery in May.",
        "Shares could fall when Varnholt *reports its results.",
        "Varnholt will *close its mill.",
        "Varnholt plans to *close its mill.",
        "Varnholt said it would *close its mill.",
        "Varnholt postponed the *launch.",
        "The car will go on *sale in May.",
    ],
    "possible": [
        "Varnholt is looking into *adding a night shift.",
        "Varnholt is *looking into adding a night shift.",
        "Varnholt is looking at *selling its mill.",
        "Varnholt is thinking about *selling its mill.",
        "Varnholt is studying *selling its mill.",
        "Varnholt is *considering a sale.",
        "Varnholt is *exploring options for its mill.",
        "Varnholt is open to *selling its mill.",
        "Varnholt is close to *buying Korrin.",
        "Varnholt is in talks to *buy Korrin.",
        "Varnholt is in advanced talks with banks to *buy Korrin.",
        "Varnholt is in discussions to *buy Korrin.",
        "Varnholt is in *talks with Korrin.",
        "Varnholt is said to *plan a bid.",
        "Varnholt may agree to *sell its mill.",
        "Varnholt may cancel the *launch.",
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
        "Varnholt said it won’t *close its mill.",
        "Varnholt has not agreed to *sell its mill.",
        "Varnholt did not *close its mill.",
        "Varnholt denied that it had *merged with Korrin.",
        "Varnholt denied a *merger with Korrin.",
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


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt to *buy Korrin", "planned"),
        ("Varnholt Steel to *Cut 900 Jobs", "planned"),
        ("Ida Marsh to *succeed Piet Tully", "planned"),
        ("Varnholt and Korrin to *merge", "planned"),
        ("Varnholt *launches a steel fund", "happened"),
        ("Varnholt agrees to *buy Korrin", "happened"),
        ("Varnholt in talks to *buy Korrin", "possible"),
        ("Varnholt in Talks to *Buy Korrin", "possible"),
        ("Varnholt Is Said to *Buy Korrin", "possible"),
        ("Varnholt Said to *Weigh Sale of Mill", "possible"),
        ("Varnholt Seeks to *Buy Korrin", "possible"),
        ("Varnholt may *buy Korrin", "possible"),
    ],
)
def test_a_headline_has_its_own_grammar(parser, marked, expected):
    words = parser.parse(marked.replace("*", ""), "").words
    assert status_of(next(w for w in words if w.start == marked.index("*"))) == expected
