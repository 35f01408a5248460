"""Live blogs, and stories that only look like them."""

import json

import pytest

from newsline.sources.pages.reading import page_articles, read_page

URL = "https://post.example/news/ferry-strike"
POSTS = [
    ("2025-05-08T09:30", "Boats sail", "Gull Ferries resumed its sailings today after a vote."),
    ("2025-05-07T16:05", "Port shuts", "Tern Docks closed its north quay today for lack of work."),
    ("2025-05-06T07:15", "Crews out", "Gull Ferries cancelled every crossing today as crews left."),
]
EXPECTED = [(time, text) for time, _, text in POSTS]
STORY = "<p>Gull Ferries lost $3 million in the strike, its owner said on Friday in a letter.</p>"
TIME = '<time datetime="{time}">{clock}</time>'
ARTICLE = f"<article>{TIME}<h2>{{head}}</h2><p>{{text}}</p></article>"


def posts(template, items=POSTS):
    return "".join(
        template.format(time=time, clock=time[11:], day=f"{time[9]} May 2025", head=head, text=text)
        for time, head, text in items
    )


def html(body, title="Ferry strike: live", head=""):
    head += f"<title>{title}</title>"
    return (
        f"<html><head>{head}</head><body><main><h1>{title}</h1>{body}</main></body></html>".encode()
    )


def schema(items, **fields):
    updates = [
        {"headline": h, "datePublished": time, "articleBody": text} for time, h, text in items
    ]
    data = {"@type": "LiveBlogPosting", "liveBlogUpdate": updates, **fields}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def dated(content):
    return [(one.published and one.published[:16], one.text) for one in page_articles(content, URL)]


@pytest.mark.parametrize(
    "template",
    [
        ARTICLE,
        f"<div><h3>{{head}}</h3><p>{{text}}</p><footer>{TIME}</footer></div>",
        f'<div><a href="#{{clock}}">{TIME}</a><p class="author">Jo Bell</p><p>{{text}}</p></div>',
        f'<div>{TIME}<h2><a href="?post={{clock}}">{{head}}</a></h2><p>{{text}}</p></div>',
        f'<div><p>{TIME}</p><p>Updated <time datetime="2025-05-09T10:00">now</time></p>{{text}}'
        f"</div>",
        f"<h2>{TIME} {{head}}</h2><p>{{text}}</p>",
        f"<li>{TIME} {{text}}</li>",
        '<div data-timestamp="{time}"><p>{text}</p><button>Share this post</button></div>',
        "<section><span>{day}, {clock}</span><p>{text}</p></section>",
        "<h2>{day}</h2><div><b>{clock}</b><p>{text}</p></div>",
        '<div itemprop="liveBlogUpdate" itemscope><meta itemprop="datePublished" content="{time}">'
        '<h2 itemprop="headline">{head}</h2><p itemprop="articleBody">{text}</p></div>',
    ],
)
def test_each_post_has_its_own_time(template):
    assert dated(html(posts(template))) == EXPECTED


def test_posts_are_known_by_their_form_alone():
    assert dated(html(posts(ARTICLE), "Ferry strike")) == EXPECTED
    assert dated(html(posts(ARTICLE.replace("article", "div")), "Ferry strike")) == EXPECTED


@pytest.mark.parametrize(("stated", "shown"), [(3, 0), (3, 3), (1, 3), (3, 2)])
def test_posts_come_from_the_schema_or_the_markup_whichever_has_more(stated, shown):
    assert dated(html(posts(ARTICLE, POSTS[:shown]), head=schema(POSTS[:stated]))) == EXPECTED


def test_a_post_keeps_its_id_when_others_are_added_or_it_is_corrected():
    def ids(content):
        return [one.id for one in page_articles(content, URL)]

    before = ids(html(posts(ARTICLE)))
    same_minute = (POSTS[0][0], "Fares cut", "Gull Ferries halved its fares today for a week.")
    after = ids(html(posts(ARTICLE, [same_minute, *POSTS]).replace("north", "south")))
    assert after[1:] == before == ids(html("", head=schema(POSTS)))
    assert len(set(after)) == 4


def test_a_time_of_day_is_not_given_a_day_that_may_be_wrong():
    head = schema([], datePublished="2025-05-06", dateModified="2025-05-08")
    found = dated(html(posts("<div><b>{clock}</b><p>{text}</p></div>"), head=head))
    assert found == [(None, text) for _, text in EXPECTED]


def test_posts_of_several_days_that_cannot_be_told_apart_are_undated():
    head = schema([], datePublished="2025-05-06", dateModified="2025-05-08")
    assert [time for time, _ in dated(html(posts("<p>{text}</p>"), head=head))] == [None]


def test_the_introduction_is_kept_without_a_date():
    assert dated(html(STORY + posts(ARTICLE))) == [(None, STORY[3:-4]), *EXPECTED]


def test_a_live_blog_read_as_one_article_gives_its_latest_post():
    article = read_page(html(posts(ARTICLE)), URL)
    assert (article.published, article.text, article.partial) == (*EXPECTED[0], True)


@pytest.mark.parametrize("title", ["Ferry strike cost $3 million", "Live exports hit by strike"])
@pytest.mark.parametrize(
    "template",
    [
        f"<li>{TIME} {{text}}</li>",
        '<li><time datetime="{day}">{day}</time><p>{text}</p></li>',
        f"<div>{TIME}<h3>{{head}}</h3><p>{{text}}</p></div>",
        f"<p>At {TIME}, {{text}}</p>",
    ],
)
def test_a_story_with_a_timeline_is_one_article(template, title):
    head = '<meta property="article:published_time" content="2025-05-09T12:00">'
    ((time, text),) = dated(html(f"{STORY}<ul>{posts(template, POSTS[::-1])}</ul>", title, head))
    assert time == "2025-05-09T12:00"
    assert all(one in text for _, one in [("", STORY[3:-4]), *EXPECTED])


def test_readers_comments_are_no_posts():
    comments = f'<div id="comments">{posts(ARTICLE)}</div>'
    assert [text for _, text in dated(html(STORY + comments))] == [STORY[3:-4]]
