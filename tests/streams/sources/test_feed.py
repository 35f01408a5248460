import json

import pytest

from newsline import InputError
from newsline.offline import batch
from newsline.sources.feed import read_feed
from newsline_models.annotate.sketch import sketch
from newsline_models.timeline.syndication import count_reports


def rss(*items, title="Wire", prolog="", encoding="utf-8"):
    body = "".join(f"<item>{item}</item>" for item in items)
    channel = f"<title>{title}</title><link>https://wire.example/</link>{body}"
    spaces = 'xmlns:media="http://search.yahoo.com/mrss/" xmlns:atom="http://www.w3.org/2005/Atom"'
    return f'{prolog}<rss version="2.0" {spaces}><channel>{channel}</channel></rss>'.encode(
        encoding
    )


def only(item, **options):
    (article,) = read_feed(rss(item, **options)).items
    return article


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Ash &amp;amp; Elm&amp;#39;s deal", "Ash & Elm's deal"),
        ("AT&T sells B&Q", "AT&T sells B&Q"),
        ("Elm&nbsp;Bank&rsquo;s deal", "Elm Bank’s deal"),
        ("<![CDATA[Elm & Ash <ELM.L>]]>", "Elm & Ash <ELM.L>"),
        ("&lt;b&gt;Elm&lt;/b&gt; buys", "Elm buys"),
    ],
)
def test_a_title_is_plain_text(written, title):
    assert only(f"<title>{written}</title>").title == title


@pytest.mark.parametrize(
    ("prolog", "encoding"),
    [
        ("\n\n<?xml version='1.0' encoding='utf-8'?>", "utf-8"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "cp1252"),
    ],
)
def test_letters_survive_a_careless_declaration(prolog, encoding):
    assert only("<title>Bœuf’s €3</title>", prolog=prolog, encoding=encoding).title == "Bœuf’s €3"


def test_an_id_is_the_same_saved_or_polled_and_differs_between_feeds():
    item = "<title>A</title><guid>7</guid><link>/news/7</link>"
    (polled,) = read_feed(rss(item), "https://cdn.example/rss", "text/xml").items
    assert polled.url == "https://cdn.example/news/7"
    assert polled.id == only(item).id != only(item, title="Sport").id


def test_items_without_a_guid_or_a_link_of_their_own_have_stable_ids():
    for link in ("", "<link>https://wire.example/</link>"):
        one, two = (f"<title>{title}</title>{link}" for title in "AB")
        ids = [article.id for article in read_feed(rss(one, two)).items]
        assert ids == [only(one).id, only(f"{two}<description>Mended.</description>").id]
        assert len(set(ids)) == 2


def test_an_edit_wins_even_if_it_moves_the_date_back():
    first, edit = (
        only(f"<guid>7</guid><title>A</title><pubDate>{day} Mar 2025</pubDate>") for day in (9, 8)
    )
    assert batch.histories([first, edit]) == [[edit, first]]


def test_copies_under_other_headlines_and_guids_are_one_report():
    text = "<description>Elm Bank bought Ash Finance on Friday for an unknown sum.</description>"
    copies = read_feed(rss(*(f"<guid>{n}</guid><title>{n}</title>{text}" for n in "AB"))).items
    assert len({copy.id for copy in copies}) == 2
    assert count_reports([sketch(copy.text) for copy in copies]) == 1


@pytest.mark.parametrize("date", ["", "soon", "Mon, 01 Jan 2153 10:00:00 GMT", "03/04/2025"])
def test_a_bad_date_leaves_the_item_undated_with_a_warning(date):
    feed = read_feed(rss(f"<title>A</title><pubDate>{date}</pubDate>"))
    assert feed.items[0].published is None
    assert len(feed.warnings) == bool(date)


def test_a_link_dates_an_item_that_has_no_date():
    item = "<title>A</title><link>https://wire.example/2025/03/07/a</link>"
    assert only(item).published == "2025-03-07"


def test_a_teaser_is_partial_and_a_caption_is_not_used_as_text():
    article = only("<description>It shut.</description><media:description>X</media:description>")
    assert (article.text, article.partial) == ("It shut.", True)


@pytest.mark.parametrize(("end", "partial"), [("", False), ("<a>Read more »</a>", True)])
def test_content_keeps_its_paragraphs(end, partial):
    item = {"id": 1, "content_html": f"<p>One\nline.</p><script>x()</script><p>Two.</p>{end}"}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Wire", "items": [item, 7]}
    article, refusal = read_feed(json.dumps(feed).encode()).items
    assert (article.text, article.partial) == ("One line.\n\nTwo.", partial)
    assert str(refusal).startswith("item 2:")


def test_atom_keeps_both_times():
    times = (
        "<published>2025-03-07T23:00:00-05:00</published><updated>2025-03-09T01:00:00Z</updated>"
    )
    entry = f"<entry><id>a</id><title>A</title>{times}</entry>"
    (one,) = read_feed(f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode()).items
    assert (one.published, one.updated) == ("2025-03-07T23:00:00-05:00", "2025-03-09T01:00:00Z")


@pytest.mark.parametrize("content", [b"", b"<html><p>Gone</p></html>", b'{"items": 1}', b"\xff\0"])
def test_content_that_is_not_a_feed_is_refused(content):
    with pytest.raises(InputError, match="not an RSS, Atom or JSON feed"):
        read_feed(content)


def test_neither_a_path_nor_an_entity_reaches_a_file(tmp_path):
    (path := tmp_path / "feed.xml").write_bytes(rss("<title>hidden</title>"))
    with pytest.raises(InputError):
        read_feed(bytes(path))
    prolog = f'<?xml version="1.0"?>\n<!DOCTYPE rss [\n<!ENTITY x SYSTEM "{path.as_uri()}">]>'
    assert "hidden" not in only("<title>A &x;</title>", prolog=prolog).title
    with pytest.raises(InputError, match="long XML entity"):
        only("<title>&x;</title>", prolog=f'<!DOCTYPE rss [<!ENTITY x "{"a" * 999}">]>')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_wherever_a_feed_is_cut_it_gives_no_half_item(encoding):
    body = "<![CDATA[<p>Boeing closed <code></item></code> its coastal mill.</p>]]>"
    items = "".join(f"<item><guid>{n}</guid><description>{body}</description></item>" for n in "ab")
    whole = f'<?xml version="1.0" encoding="{encoding}"?>'
    whole += f'<rss version="2.0"><channel><title>Wire</title>{items}</channel></rss>'
    expected = read_feed(whole.encode(encoding))
    assert (len(expected.items), expected.is_cut) == (2, False)
    for end in range(whole.index("<item>"), len(whole)):
        cut = read_feed(whole[:end].encode(encoding))
        assert cut.is_cut
        assert cut.items == expected.items[: whole[:end].count("</description></item>")]
