import gzip
import io

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from newsline import InputError
from newsline.sources.files import read_path
from newsline.sources.pages.reading import read_page

STORY = [
    "Elm Bank bought Ash Finance on 2 January 2024, in what its chair called “a fine fit”.",
    "The two lenders will share one head office.",
]
TEXT = "\n\n".join(STORY)


def page(head="", byline="", after="", before=""):
    story = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
    article = f"<article><h1>Elm buys Ash</h1>{byline}{story}{after}</article>"
    body = f"{before}{article}<footer>9 May 2026</footer>"
    return f"<html><head>{head}<title>Elm buys Ash - Post</title></head><body>{body}</body></html>"


def test_a_short_story_is_not_duplicated_or_dated_by_its_events():
    article = read_page(page().encode(), "https://post.example/elm")
    assert (article.title, article.text, article.published) == ("Elm buys Ash", TEXT, None)
    assert article.id == article.url == "https://post.example/elm"


@pytest.mark.parametrize(
    ("head", "byline", "published"),
    [
        ('<script>sale = "2025-12-24"</script>', "<p>By Ann Lee, March 7, 2025</p>", "2025-03-07"),
        ("", '<time datetime="2025-03-07T22:00-08:00">Friday</time>', "2025-03-07T22:00-08:00"),
        ('<meta name="date" content="0001-01-01">', "<div>7 March 2025</div>", "2025-03-07"),
        (
            '<script type="application/ld+json">{"@graph": [{"@type": "NewsArticle", '
            '"datePublished": "2025-03-07T22:00:00-08:00"}]}</script>',
            "",
            "2025-03-07T22:00:00-08:00",
        ),
    ],
)
def test_the_date_is_the_articles_own(head, byline, published):
    assert read_page(page(head, byline).encode()).published == published


def test_readers_comments_are_left_out():
    comment = '<div class="userComments"><p>Oak Trust went bust last week, I am told.</p></div>'
    assert read_page(page(after=comment).encode()).text == TEXT


def test_control_characters_do_no_harm():
    assert read_page(page(before="<script></script>\x0b&#1;&#x1F;").encode()).text == TEXT


def test_a_huge_page_is_refused_before_extraction():
    with pytest.raises(InputError, match=r"the page has 1,\d{3},\d{3} characters"):
        read_page(page(after=f"<p>{'word ' * 250_000}</p>").encode())


def test_an_unclosed_side_bar_does_not_hide_the_story():
    assert read_page(page(before="<aside><a href='/'>Home</a>").encode()).text == TEXT


def test_the_charset_may_come_late_or_from_the_header():
    assert read_page(page(f"<!--{' ' * 9000}--><meta charset='utf-8'>").encode()).text == TEXT
    assert read_page(page().encode("cp1252"), None, "text/html; charset=latin-1").text == TEXT


@pytest.mark.parametrize("content", [b"", b"<html><body><h1>Not found</h1></body></html>"])
def test_a_page_without_a_story_is_refused(content):
    with pytest.raises(InputError, match="no article"):
        read_page(content)


def crawl(*responses, zipped):
    writer = WARCWriter(content := io.BytesIO(), gzip=zipped)
    for number, (status, headers, body) in enumerate(responses):
        http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        url = f"https://post.example/{number}"
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(body), len(body), http_headers=http
            )
        )
    return content.getvalue()


@pytest.mark.parametrize("zipped", [False, True])
def test_a_crawl_gives_its_pages_without_the_crawl_date(zipped, tmp_path, caplog):
    html = {"Content-Type": "text/html"}
    content = crawl(
        ("404 Not Found", html, page().encode()),
        ("200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        ("200 OK", html, b"<html></html>"),
        ("200 OK", html | {"Content-Encoding": "gzip"}, gzip.compress(page().encode())),
        zipped=zipped,
    )
    (path := tmp_path / "a.warc").write_bytes(content)
    empty, article = read_path(path)
    assert "record 3 (https://post.example/2)" in str(empty)
    assert (article.id, article.text, article.published) == ("https://post.example/3", TEXT, None)
    assert "skipped 2" in caplog.text


def test_half_a_page_at_the_end_of_a_crawl_is_refused(tmp_path):
    content = crawl(("200 OK", {}, page().encode()), zipped=False)
    (path := tmp_path / "a.warc").write_bytes(content[:-90])
    (refusal,) = read_path(path)
    assert "ends in the middle" in str(refusal)


def test_a_crawl_without_any_response_is_reported(tmp_path):
    content = crawl(("200 OK", {}, page().encode()), zipped=False)
    (path := tmp_path / "a.warc").write_bytes(content.replace(b"\r\n", b"\r").replace(b"\n", b"\r"))
    (refusal,) = read_path(path)
    assert "no fetched page" in str(refusal)
