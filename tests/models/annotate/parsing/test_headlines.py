import pytest

from newsline_models.annotate.english.parsing.headlines import sentence_case


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Varnholt Closes Coastal Mill", "", "Varnholt closes coastal mill"),
        ("Orbix Sues Green Harbour", "It sued Green Harbour.", "Orbix sues Green Harbour"),
        ("Singer Mara Voss Dies", "Mara Voss has died.", "Singer Mara Voss dies"),
        ("New Sky-Rover Lands", "Astra's Sky-Rover landed.", "New Sky-Rover lands"),
        ("VARNHOLT CLOSES MILL", "", "Varnholt closes mill"),
        ("Orbix Plans IPO Soon", "", "Orbix plans IPO soon"),
        ("Orbix sues Green Harbour", "", "Orbix sues Green Harbour"),
    ],
)
def test_only_names_keep_their_capitals(models, title, text, expected):
    assert sentence_case(title, text, models.lexicon) == expected


@pytest.mark.parametrize(
    ("title", "verb"),
    [("Nordvik Orders Ferries", "orders"), ("Talvo Recalls 40,000 Cars", "recalls")],
)
def test_a_headlines_verb_is_not_taken_for_a_plural(parser, title, verb):
    (root,) = [word for word in parser.parse(title, "").words if word.head is None]
    assert (root.text, root.tag, root.child("nsubj").index) == (verb, "VBZ", 0)
