"""Different articles with one id are kept or reported, and revisions stay revisions."""

import pytest

from newsline.sources.feed import read_feed
from newsline.sources.inputs import read_articles

MILL = {
    "title": "Varnholt shuts coastal mill",
    "text": "Varnholt Steel closed its coastal mill on Monday, and 300 people lost their jobs.",
    "published": "2025-03-11",
}
BANK = {
    "title": "Quillmere names a chief",
    "text": "Quillmere Bank appointed Ida Marsh as its chief executive on Friday.",
    "published": "2025-03-15",
}
FINE = {
    "title": "Court fines Varnholt",
    "text": "A court fined Varnholt Steel $2 million for polluting a river near its mill.",
    "published": "2025-04-02",
}
PAGE = "https://wire.test/story.php"


def ids(*records):
    return [article.id for article in read_articles(records, pytest.fail)]


@pytest.mark.parametrize(
    "shared",
    [
        {"id": "9,91214E+15"},
        {"id": "1.7E+18"},
        {"id": 9912140000000000},
        {"id": "x"},
        {"url": PAGE},
    ],
)
def test_different_stories_are_all_kept_and_their_revisions_follow_them(shared, caplog):
    revised = BANK | {"text": BANK["text"].replace("Friday", "Thursday")}
    first = ids(*(story | shared for story in (MILL, BANK, FINE, revised)))
    assert len(set(first)) == 3 and first[1] == first[3]
    assert "given a new id" in caplog.text
    assert ids(*(story | shared for story in (MILL, BANK, FINE, revised))) == first


@pytest.mark.parametrize(
    "revision",
    [
        {"text": "The company has denied all of this.", "published": "2025-03-19"},
        {"title": "Hundreds lose work", "url": f"{PAGE}?new", "published": "2025-03-12"},
        {"title": "Withdrawn", "text": "This story was wrong.", "updated": "2025-03-20"},
        {},
    ],
)
def test_a_revision_keeps_the_id(revision, caplog):
    first = MILL | {"id": "a", "url": PAGE}
    assert ids(first, first | revision) == ["a", "a"]
    assert not caplog.text


def test_a_doubtful_revision_replaces_the_article_and_says_so(caplog):
    assert ids(MILL | {"id": "a"}, BANK | {"id": "a", "published": MILL["published"]}) == ["a", "a"]
    assert "same id but looks unrelated" in caplog.text


@pytest.mark.parametrize("has_links", [True, False])
def test_items_with_one_guid_get_ids_that_do_not_depend_on_their_order(has_links):
    def read(*stories):
        items = (
            f"<item><guid>latest</guid><title>{one['title']}</title>"
            + (f"<link>{PAGE}?{len(one['text'])}</link>" if has_links else "")
            + f"<description>{one['text']}</description></item>"
            for one in stories
        )
        feed = f'<rss version="2.0"><channel><title>Wire</title>{"".join(items)}</channel></rss>'
        return [item.id for item in read_feed(feed.encode()).items]

    three = read(MILL, BANK, FINE)
    assert len(set(three)) == 3 and read(FINE, BANK) == three[:0:-1]
    assert len(set(read(MILL, MILL | {"title": "Varnholt shuts its coastal mill"}))) == 1


@pytest.mark.parametrize("id_", ["1.23457E+17", "1234567890123450000", 1.2345678901234568e18])
def test_stories_with_a_rounded_id_are_kept_even_if_their_headline_and_day_agree(id_):
    alike = {"id": id_, "title": "Market update", "published": "2025-03-12"}
    assert len(set(ids(*(story | alike for story in (MILL, BANK, FINE))))) == 3


def test_a_recurring_story_at_another_address_is_no_revision():
    later = MILL | {"id": "0", "url": f"{PAGE}?2", "published": "2025-06-11"}
    assert len(set(ids(MILL | {"id": "0", "url": f"{PAGE}?1"}, later))) == 2


def test_a_story_rewritten_at_its_address_is_a_revision_if_it_keeps_a_name_and_its_time():
    rewritten = FINE | {"url": PAGE, "published": MILL["published"], "title": "Blast hurts two"}
    rewritten["text"] = "Two people were injured when a furnace exploded, Varnholt confirmed."
    assert ids(MILL | {"url": PAGE}, rewritten) == [PAGE, PAGE]
