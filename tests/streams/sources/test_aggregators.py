import base64
from html import escape
from urllib.parse import quote

import pytest

from newsline.sources.feed import read_feed

STORY = "https://www.tarnherald.test/2025/mill?page=1"
HEADLINE = "Varnholt buys Quillon"


def rss(title, link="https://all.test/1", description="", more=""):
    item = f"<title>{escape(title)}</title><link>{escape(link)}</link>{more}"
    item += f"<description>{escape(description)}</description>"
    channel = f"<title>All news</title><link>https://all.test/</link><item>{item}</item>"
    (article,) = read_feed(f'<rss version="2.0"><channel>{channel}</channel></rss>'.encode()).items
    return article


def atom(*entries, kind="html"):
    entries = (
        f'<entry><id>{n}</id><title type="{kind}">{escape(title)}</title>'
        f'<link href="{escape(link)}"/></entry>'
        for n, (title, link) in enumerate(entries)
    )
    feed = (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><title>Alert</title>{"".join(entries)}</feed>'
    )
    return read_feed(feed.encode()).items


def wrapped(target):
    return f"https://all.test/url?sa=t&url={quote(target, safe='')}&ct=ga"


def credited(headline, publisher):
    return f'<a href="https://all.test/x">{headline}</a>&nbsp;&nbsp;<font>{publisher}</font>'


@pytest.mark.parametrize("publisher", ["Tarn Herald", "tarnherald.test", "TH - Tarn Today"])
@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("has_source", [True, False])
def test_the_publisher_is_the_source_and_headlines_are_no_text(publisher, is_listed, has_source):
    description = credited(HEADLINE, publisher)
    if is_listed:
        others = (
            credited("Boeing sues its rival", "Vale Wire"),
            '<a href="/">View full coverage</a>',
        )
        description = f"<ol>{''.join(f'<li>{one}</li>' for one in (description, *others))}</ol>"
    source = f"<source>{publisher}</source>" * has_source
    article = rss(f"{HEADLINE} - {publisher}", description=description, more=source)
    assert (article.title, article.source, article.text) == (HEADLINE, publisher, "")
    assert article.partial


def test_a_text_that_only_has_links_in_it_stays_whole():
    text = (
        f'<a href="/">{HEADLINE}</a> for $4 million.<ul>'
        '<li><a href="/">The two firms</a> will keep their names.</li></ul>'
    )
    assert rss(HEADLINE, description=text).text == (
        f"{HEADLINE} for $4 million.\n\nThe two firms will keep their names."
    )


ENCODED = base64.urlsafe_b64encode(b'\x08\x13"-' + STORY.encode() + b"\xd2\x01\x00").decode()


@pytest.mark.parametrize(
    ("link", "url"),
    [
        (wrapped(STORY), STORY),
        (wrapped(f"https://other.test/r?u={quote(STORY, safe='')}"), STORY),
        (f"https://all.test/rss/articles/{ENCODED.rstrip('=')}?oc=5", STORY),
        *((link, link) for link in ("https://all.test/articles/CBMiQ", wrapped("javascript:x"))),
        (link := f"https://all.test/a?ref={STORY}", link),
    ],
)
def test_a_link_that_carries_its_target_is_unwrapped(link, url):
    assert rss(HEADLINE, link).url == url


def test_an_alerts_last_words_are_a_publisher_if_the_site_or_the_other_items_agree():
    def read(*tails):
        items = atom(*((f"<b>Varnholt</b> buys Quillon{tail}", wrapped(STORY)) for tail in tails))
        return [(item.title.removeprefix(HEADLINE), item.source) for item in items]

    assert read(" - Vale Wire", " - The Times of Tarn") == [
        ("", "Vale Wire"),
        ("", "The Times of Tarn"),
    ]
    assert read(" - Report", " | Tarn Herald", "", " - a first") == [
        (" - Report", "tarnherald.test"),
        ("", "Tarn Herald"),
        ("", "tarnherald.test"),
        (" - a first", "tarnherald.test"),
    ]


@pytest.mark.parametrize("ticker", ["<F>", "<B>", "<A>", "<VRN.L>", "<7203.T>"])
def test_a_ticker_is_no_tag(ticker):
    title = f"Varnholt {ticker} buys Quillon & Co"
    assert atom((title, STORY), kind="text")[0].title == title
    article = rss(f"<I>{title}</I>", description=f"<P>{title}.<BR>It paid <b>cash</b>.")
    assert (article.title, article.text) == (title, f"{title}.\n\nIt paid cash.")
