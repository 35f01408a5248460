import pytest

from newsline_models.annotate.english.parsing.blocks import MAX_CHARACTERS, blocks_of

STORY = "Varnholt closed its mill."


def set_aside(source, *, is_text=True):
    return [b.text for b in blocks_of(source, may_have_dateline=is_text) if b.is_dateline]


@pytest.mark.parametrize(
    "dateline",
    [
        "LONDON, March 7 (Reuters) -",
        "DETROIT (AP) —",
        "SAN FRANCISCO —",
        "WASHINGTON (CNN) --",
        "(Bloomberg) --",
        "LONDON:",
    ],
)
def test_a_dateline_is_not_part_of_the_first_sentence(dateline):
    blocks = blocks_of(f"{dateline} {STORY}", may_have_dateline=True)
    assert [(b.text, b.is_dateline) for b in blocks] == [(dateline, True), (STORY, False)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"* Profit up\n* Shares jump\n\nOSLO (Reuters) - {STORY}", ["OSLO (Reuters) -"]),
        (f"By Sam Reed\n\n{STORY}", ["By Sam Reed"]),
        (f"{STORY}\n\n(Reporting by Sam Reed)", ["(Reporting by Sam Reed)"]),
        (f"{STORY}\n\nRead more: Mills in decline", ["Read more: Mills in decline"]),
        ("By Monday Varnholt had closed its mill.", []),
        ("Varnholt - a steelmaker - closed its mill.", []),
        (STORY, []),
    ],
)
def test_sets_aside_only_what_is_not_the_story(text, expected):
    assert set_aside(text) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("UPDATE 2-Orbix soars", ["UPDATE 2-"]),
        ("Breaking: Orbix soars", ["Breaking:"]),
        ("Orbix: we soar", []),
    ],
)
def test_sets_aside_a_headlines_flag(title, expected):
    assert set_aside(title, is_text=False) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It closed.\nIt opened.", ["It closed.", "It opened."]),
        ("It closed its\nmill today.\n\nIt opened.", ["It closed its mill today.", "It opened."]),
        ('He said , " It is n\'t $ 5 " .', ['He said, "It isn\'t $5".']),
        (" \n\u200b\n", []),
    ],
)
def test_paragraphs_get_plain_spacing_and_keep_their_offsets(text, expected):
    blocks = list(blocks_of(text, may_have_dateline=True))
    assert [block.text for block in blocks] == expected
    for block in blocks:
        assert all(
            text[at] == c for at, c in zip(block.offsets, block.text, strict=True) if c != " "
        )


def test_text_without_breaks_is_cut_into_bounded_blocks():
    blocks = list(blocks_of("and more " * 2000, may_have_dateline=True))
    assert max(len(block.text) for block in blocks) < MAX_CHARACTERS + 10
    assert sum(len(block.text.split()) for block in blocks) == 4000
