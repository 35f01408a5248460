import pytest

from newsline_models.annotate.english.parsing.blocks import blocks_of
from newsline_models.annotate.english.parsing.non_story import headline_end

STORY = "Varnholt closed its mill."


def story_of(text):
    return [b.text for b in blocks_of(text, may_have_dateline=True) if not b.is_dateline]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "line",
    [
        "To contact the reporter on this story: Sam Reed in Oslo at sreed@example.net",
        "--With assistance from Lena Voss.",
        "(Updates with share price in third paragraph.)",
        "ALSO READ: Orbix fires its chairman",
        "Read more | Orbix fires its chairman",
        ">> Orbix fires its chairman",
        "(See also: Orbix fires its chairman)",
        "Related story: Orbix fires its chairman",
        "Recommended: Orbix fires its chairman",
        "WATCH: Orbix fires its chairman",
        "Don't Miss: Orbix halves its prices",
        "More about Orbix, Steel, and Mills",
        "Read about Orbix's answer to the court.",
        "Sam Reed and Lena Voss contributed reporting.",
        "Sam Reed contributed reporting from Oslo.",
        "Associated Press writer Sam Reed in Oslo contributed to this story.",
        "Sam Reed in Oslo contributed.",
        "Sam Reed reported from Oslo.",
        "Sam Reed writes about steel for The Coast Herald. He joined it in 2019.",
        "Sam Reed is a senior reporter at Coast Herald. He joined it in 2019.",
        "Sam Reed is Coast Herald's industry correspondent. He joined it in 2019.",
        "Sam Reed is a freelance writer based in Oslo.",
        "Write to Sam Reed at sreed@example.net",
        "Got a tip? Email Sam Reed at sreed@example.net.",
        "Follow Sam Reed on Twitter.",
        "Written by Sam Reed; edited by Lena Voss",
        "Sam Reed has no position in any of the stocks mentioned.",
        "Coast Herald owns shares of Orbix. Coast Herald has a disclosure policy.",
        "Orbix Corp. (ORBX): Free Stock Analysis Report",
        "Image source: Coast Pictures.",
        "Photo by Lena Voss",
        "Sign up for Steel Weekly, our newsletter.",
        "This article originally appeared on Coast Herald.",
    ],
)
def test_a_credit_link_or_promotion_is_not_the_story(line, gap):
    assert story_of(gap.join([STORY, line, STORY])) == [STORY, STORY]


@pytest.mark.parametrize(
    "line",
    [
        "Higher prices contributed to this loss.",
        "Lena Voss contributed $5 million to the campaign.",
        "Sam Reed, a reporter for Coast Herald, was arrested on Monday.",
        "Written by Lena Voss, the bill bans imports.",
        "Photos by tourists showed the fire.",
        "Related charges were dropped.",
        "Read said that the mill was safe.",
        "More than 400 workers left.",
        "This report does not name the buyer.",
    ],
)
def test_a_sentence_that_resembles_one_stays(line):
    assert story_of(f"{STORY}\n\n{line}") == [STORY, line]


def test_a_list_of_links_ends_where_sentences_resume():
    links = "More from Coast Herald:\nOrbix fires its chairman\nWhy Norvia is losing money"
    assert story_of(f"{STORY}\n{STORY}\n{links}\n{STORY}") == [STORY] * 3


def test_a_link_inside_a_paragraph_is_cut_out():
    assert story_of(f"{STORY} [Related: Orbix sacks 400] {STORY}") == [STORY, STORY]


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("Orbix buys Norvia - Coast Herald", "Orbix buys Norvia"),
        ("Orbix Buys Norvia | Steel Week", "Orbix Buys Norvia"),
        ("Orbix Buys Norvia — The Ledger", "Orbix Buys Norvia"),
        ("Orbix buys Norvia – example.com", "Orbix buys Norvia"),
        ("Orbix buys Norvia | Business | Coast Herald", "Orbix buys Norvia"),
        ("Orbix to buy Norvia - sources", None),
        ("Orbix buys Norvia - and cuts jobs", None),
        ("Orbix Buys Norvia - Zentrix Walks Away", None),
    ],
)
def test_a_titles_publisher_is_not_part_of_the_headline(title, headline):
    assert title[: headline_end(title)] == (headline or title)
