"""What belongs to a page's story and what does not, with near misses of each kind."""

import json
import subprocess
import sys

import pytest

from newsline import InputError
from newsline.sources.pages.reading import read_page

TITLE = "Elm Bank buys Ash Finance"
STORY = [
    "Elm Bank bought Ash Finance on Monday for $90 million, after talks that had gone on all "
    "winter.",
    "The two lenders will share one head office, and the bank said that no branch would close.",
    "Shareholders welcomed the news, though several of them asked how the bank meant to pay for "
    "it.",
    "Regulators have until June to object, and they asked both boards for their loan books last "
    "week.",
    "Fir Capital dropped its own bid on Tuesday, calling the price too high for a lender of that "
    "size.",
]
OTHERS = [
    ("Oak Trust goes bust", "Oak Trust closed its doors on Friday after a run on its deposits."),
    ("Yew Mills hires a new chief", "Yew Mills named a new chief on Thursday after a long search."),
    ("Pine Air grounds its fleet", "Pine Air grounded forty planes on Sunday over a wiring fault."),
]
DATED = '<meta property="article:published_time" content="2025-03-12T09:00:00Z">'


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


START, END, WHOLE = paragraphs(STORY[:3]), paragraphs(STORY[3:]), paragraphs(STORY)


def schema(**fields):
    data = {"@type": "NewsArticle", "headline": TITLE, **fields}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def read(body, *, title=TITLE, head=DATED, before="", after="", tag="article", url=None):
    main = f"<{tag}><h1>{title}</h1>{body}</{tag}>"
    html = (
        f"<html><head><title>{title}</title>{head}</head><body>{before}{main}{after}</body></html>"
    )
    return read_page(html.encode(), url or "https://post.example/news/elm-buys-ash")


def lines(body, **options):
    return read(body, **options).text.split("\n\n")


def cards(template, items=OTHERS):
    return "".join(
        template.format(link=f'<a href="/s/{n}">{head}</a>', n=n + 1, head=head, text=text)
        for n, (head, text) in enumerate(items)
    )


@pytest.mark.parametrize("tag", ["article", "main", "div"])
@pytest.mark.parametrize(
    "template",
    [
        '<div><div class="article-body">{}</div></div><div>Advertisement</div>'
        '<div><div class="article-body">{}</div></div>',
        '<div class="entry-content">{}</div><div class="ad"></div><div class="rest">{}</div>',
        '<section itemprop="articleBody">{}</section><hr><section>{}</section>',
        '<div class="opening">{}</div><div class="post-content">{}</div>',
        '<div class="story-body">{}</div><div class="paywall paid-content">{}</div>',
        '<div class="article-text">{}</div><div class="article-text" style="display:none">{}</div>',
    ],
)
def test_a_body_in_two_sections_is_read_whole(template, tag):
    article = read(template.format(START, END), tag=tag)
    assert (article.text.split("\n\n"), article.partial) == (STORY, False)


def test_a_body_may_go_on_in_a_second_article_element():
    body = '<div class="article-body">{}</div>'
    assert lines(body.format(START), after=f"<article>{body.format(END)}</article>") == STORY


@pytest.mark.parametrize("heading", ["h1", "h2"])
def test_the_next_story_is_no_section_of_this_one(heading):
    body = '<div class="article-body">{}</div>'
    other = f"<{heading}>Oak falls</{heading}>{body.format(paragraphs(t for _, t in OTHERS))}"
    assert lines(body.format(WHOLE), after=f"<article>{other}</article>") == STORY


BOXES = [
    "<h2>More from the Post</h2><div>" + cards("<h3>{link}</h3><p>{text}</p>") + "</div>",
    "<h2>You may also like</h2><ul>" + cards("<li>{link}<p>{text}</p></li>") + "</ul>",
    "<h2>Most read</h2><ol>" + cards("<li>{link} – {text}</li>") + "</ol>",
    "<p><b>Related:</b></p><ul>" + cards("<li>{link}</li>") + "</ul>",
    "<h3>In other news</h3>" + cards("<h4>{link}</h4><p>{text}</p>"),
    "<section><h2>Top stories</h2>" + cards("<h3>{head}</h3><p>{text}</p>") + "</section>",
    "<h2>Other stories</h2><ul>" + cards('<li>{text} <a href="/{n}">More</a></li>') + "</ul>",
    "<div>" + cards("<h3>{link}</h3><p>{text}</p>") + "</div>",
    "<div><h2>Around the harbour</h2>"
    + cards("<div><h3>{link}</h3><p>{text}</p></div>")
    + "</div>",
    cards("<article><h3>{link}</h3><time>3 May 2024</time><p>{text}</p></article>"),
    cards('<a href="/{n}"><h3>{head}</h3><p>{text}</p></a>'),
    cards('<div><h3>{head}</h3><p>{text}</p><a href="/{n}">Read more</a></div>'),
    cards('<div class="promo"><h3>{link}</h3><p>{text}</p></div>', OTHERS[:1]),
    cards("<div><h4>Read next</h4>{link}<p>{text}</p></div>", OTHERS[:1]),
    cards("<p><strong>READ MORE:</strong> {link}</p>"),
    cards("<p>[Related: {link}]</p>"),
    cards("<p>Worth your time » {link}</p>"),
    cards("<p>See also {link}</p>"),
    cards("<p><b>{link}</b></p>"),
    cards("<p>ALSO READ: {head}</p>"),
]


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("place", ["{start}{end}{box}", "{start}{box}{end}"])
def test_other_stories_are_left_out(box, place):
    found = lines(place.format(start=START, end=END, box=box))
    assert [one for one in found if one != "Around the harbour"] == STORY


@pytest.mark.parametrize("head", [DATED, ""])
@pytest.mark.parametrize("label", ["<h2>Latest news</h2>", ""])
def test_a_short_story_outweighs_a_long_list_of_cards(label, head):
    box = label + cards("<div><h3>{link}</h3><p>{text}</p></div>", OTHERS * 8)
    assert lines(paragraphs(STORY[:1]) + box, head=head, tag="main") == STORY[:1]
    assert lines(paragraphs(STORY[:1]), head=head, after=box) == STORY[:1]


@pytest.mark.parametrize(
    ("title", "template"),
    [
        (TITLE, "<h2>{link}</h2><p>{text}</p>"),
        (TITLE, '<div><h2><a href="#part{n}">{head}</a></h2><p>{text}</p></div>'),
        (TITLE, "<section><h2>{link}</h2><p>{text}</p></section>"),
        (TITLE, '<div><h2><a href="https://other.example/{n}">{head}</a></h2><p>{text}</p></div>'),
        (TITLE, '<div><h2><a href="/{n}">{n}. {head}</a></h2><p>{text}</p></div>'),
        (TITLE, '<div><h2><a href="/firms/{n}">Firm {n}</a></h2><p>{text}</p></div>'),
        ("Three firms that had a bad week", "<div><h2>{link}</h2><p>{text}</p></div>"),
        (TITLE, "<p>{link}: {text}</p>"),
        (TITLE, '<p><a href="/{n}">{text}</a></p>'),
        (TITLE, "<h2>More on the deal</h2><p>{text}</p>"),
        (TITLE, "<div><h2>Latest news</h2><p>{text}</p></div>"),
        (TITLE, '<p>Update: <a href="/{n}">{text}</a> More is to come.</p>'),
    ],
)
def test_linked_subheadings_and_listicles_keep_their_text(title, template):
    text = read(START + cards(template) + END, title=title).text
    assert [one for one in [*STORY, *dict(OTHERS).values()] if one not in text] == []


def test_a_listicle_needs_no_introduction():
    text = read(cards("<div><h2>{link}</h2><p>{text}</p></div>"), title="3 firms in trouble").text
    assert all(one in text for _, one in OTHERS)


@pytest.mark.parametrize("blurb", ["", "<p>All our reporting on banks, trade and work.</p>"])
@pytest.mark.parametrize("title", ["Money", "Latest from the money desk"])
@pytest.mark.parametrize(
    "listing",
    [
        cards("<div><h2>{link}</h2><p>{text}</p><span>3 May 2024</span></div>"),
        cards(
            '<article><time datetime="2024-05-0{n}T09:00">9:00</time><h2>{link}</h2>{text}'
            "</article>"
        ),
        "<ul>" + cards("<li>{link}<p>{text}</p></li>") + "</ul>",
        "<ul>" + cards("<li>{link} – {text}</li>") + "</ul>",
        "<ul>" + cards("<li>{link}</li>") + "</ul>",
        cards("<h2>{link}</h2><p>{text}</p>"),
        cards('<div class="promo"><h2>{link}</h2><p>{text}</p></div>'),
        cards('<a href="/{n}"><h2>{head}</h2><p>{text}</p></a>'),
        cards('<article><h2>{head}</h2><p>{text}</p><a href="/{n}">Read more »</a></article>'),
        cards("<article><h1>{link}</h1><p>{text}</p></article>"),
        "<table>"
        + cards("<tr><td>3 May 2024</td><td>{link}</td><td>{text}</td></tr>")
        + "</table>",
    ],
)
def test_a_list_of_stories_is_refused(listing, title, blurb):
    with pytest.raises(InputError, match="a list of stories"):
        read(blurb + listing, title=title, head="", tag="main")


CAPTION = "Ida Marsh of Oak Trust opens a branch in Hull."


@pytest.mark.parametrize("place", ["{picture}{start}{end}", "{start}{picture}{end}"])
@pytest.mark.parametrize(
    "picture",
    [
        f'<div><img src="a.jpg"><p>{CAPTION}</p></div>',
        f'<div class="lead-image"><div><img src="a.jpg"></div><div>{CAPTION}</div></div>',
        f'<div class="media"><picture><img src="a.jpg"></picture><p>{CAPTION}</p><p>Jo Bell</p>'
        f"</div>",
        f'<div><img src="a.jpg"><span>{CAPTION}</span></div>',
        f'<figure><img src="a.jpg"><p>{CAPTION}</p></figure>',
        f'<p><img src="a.jpg"></p><p><em>{CAPTION}</em></p>',
        f'<p><img src="a.jpg"><br><small>{CAPTION}</small></p>',
        f'<img src="a.jpg"><p>{CAPTION} (AP Photo/Jo Bell)</p>',
        f'<img src="a.jpg"><p>{CAPTION} Jo Bell/Getty Images</p>',
        '<img src="a.jpg"><p>Oak Trust opened a branch in 2019. Photograph: J. Bell/Hull Pictures'
        "</p>",
        f'<p class="imageCaption">{CAPTION}</p>',
        f"<p>Pictured: {CAPTION}</p>",
        f'<table><tr><td><img src="a.jpg"></td></tr><tr><td>{CAPTION}</td></tr></table>',
    ],
)
def test_captions_are_left_out(picture, place):
    assert lines(place.format(picture=picture, start=START, end=END)) == STORY


@pytest.mark.parametrize(
    "body",
    [
        f'<img src="a.jpg">{WHOLE}',
        f'<div class="with-image"><img src="a.jpg">{WHOLE}</div>',
        f'<div class="photo-story"><img src="a.jpg">{paragraphs(STORY[:2])}'
        f"</div>{paragraphs(STORY[2:])}",
        "".join(f'<p><img src="a.jpg">{one}</p>' for one in STORY),
        "".join(f'<div class="row"><img src="a.jpg"><p>{one}</p></div>' for one in STORY),
        "".join(f'<div><img src="a.jpg"><p><span>{one}</span></p></div>' for one in STORY),
    ],
)
def test_paragraphs_beside_pictures_are_kept(body):
    assert lines(body) == STORY


NOTICES = [
    [
        "This website uses cookies to improve your experience and to count its visitors.",
        "Larch Metrics receives your device identifiers and keeps them for two years.",
    ],
    ["We value your privacy", "With your agreement, our 212 vendors process personal data."],
    ["By continuing to browse, you agree to the storing of small files by Larch Metrics."],
    [
        "Please confirm that you are not a robot by ticking the box.",
        "Larch Shield protects this site from automated requests.",
    ],
    ["Checking your browser before you reach post.example. This takes a few seconds."],
    ["Our systems have detected unusual traffic from your network. Try again later."],
    ["Press and hold the button to show that you are human and not a bot."],
    ["JavaScript is disabled in your browser. Please enable it to see this page."],
]


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize("title", ["One more step", "The Post", TITLE])
def test_a_page_that_is_only_a_wall_is_refused(notice, title):
    with pytest.raises(InputError, match=r"only a (cookie notice|robot check)"):
        read(paragraphs(notice), title=title, head="", tag="main")


@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_beside_a_story_is_left_out(notice):
    box = f"<div>{paragraphs(notice)}<button>OK</button></div>"
    assert lines(WHOLE, before=box, tag="div") == STORY
    assert lines(START + box + END) == STORY
    assert lines(WHOLE + paragraphs(notice)) == STORY
    assert lines(paragraphs(STORY[:1]), after=box, tag="div") == STORY[:1]


@pytest.mark.parametrize("title", [TITLE, "Are you a robot? Cookies and subscriptions explained"])
@pytest.mark.parametrize(
    "sentence",
    [
        "The regulator fined Elm Bank on Monday for setting cookies without consent.",
        "“We use cookies to improve your experience,” the banner read until last week.",
        "We use cookies to measure our audience, a spokesman said on Tuesday.",
        "When you visit a site, its partners may store cookies on your device.",
        "Customers had to verify that they were human by solving a captcha.",
        "A box reading 'Please verify you are human' appeared on every page.",
        "The paper now offers unlimited access for $1 a week, and readers can cancel at any time.",
        "Readers who hit the limit see the words “Subscribe to continue reading”.",
        "Investors may subscribe for the new shares until 4 April.",
        "Sign-ups rose by a third after the paywall came down.",
    ],
)
def test_a_story_about_walls_is_kept_whole(sentence, title):
    for story in ([sentence, *STORY], [*STORY, sentence], [sentence]):
        article = read(paragraphs(story), title=title)
        assert (article.text.split("\n\n"), article.partial) == (story, False)


def test_a_story_may_show_a_notice_as_an_example():
    notice = NOTICES[0][0]
    assert notice in read(f"{START}<blockquote><p>{notice}</p></blockquote>{END}").text
    assert notice in read(f"{START}<p>The banner had only these words:</p><p>{notice}</p>").text


@pytest.mark.parametrize(
    "pitch",
    [
        "<div><h3>Subscribe to read the full story</h3><p>The Post costs £2 a month.</p></div>",
        "<p>This article is for subscribers only.</p><p>Plans start at $4 per month.</p>",
        "<section><p>You’ve reached your limit of free articles.</p><p>Good work costs money.</p>"
        "</section>",
        '<p>To keep reading, <a href="/in">log in</a> or create a free account.</p>',
        "<div><p>Want to read more? Become a member of the Post today.</p></div>",
        "<div><p>Get unlimited access to the Post for $1.</p><p>Already a subscriber? Sign in.</p>"
        "</div>",
        '<div class="paywall"><p>The Post brings the harbour to your door for less than a coffee.'
        "</p></div>",
        "<aside><p>Register for free to continue reading.</p></aside>",
        '<p><a href="/full">Continue reading</a></p>',
    ],
)
@pytest.mark.parametrize("length", [1, 3])
def test_a_paywalled_story_is_partial_and_has_no_pitch(pitch, length):
    article = read(paragraphs(STORY[:length]) + pitch)
    assert (article.text.split("\n\n"), article.partial) == (STORY[:length], True)


def test_a_paywall_without_a_story_is_refused():
    with pytest.raises(InputError, match="only a paywall"):
        read("<p>Subscribe to continue reading. You can cancel at any time.</p>")


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (schema(isAccessibleForFree="False"), paragraphs(STORY[:1])),
        (schema(wordCount=900), WHOLE),
        ('<link rel="next" href="?page=2">', WHOLE),
        ("", f"{START}<p>Regulators have until June to…</p>"),
    ],
)
def test_a_page_that_is_cut_off_is_partial(head, body):
    assert read(body, head=head).partial


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (schema(isAccessibleForFree=False), WHOLE),
        (schema(isAccessibleForFree=False), f'{START}<div class="paywall">{END}</div>'),
        ('<link rel="next" href="/news/oak-goes-bust">', WHOLE),
        ("", f"{WHOLE}<p>Sign up for our morning newsletter.</p>"),
        ("", f"{START}<div><p>Subscribe to continue reading.</p></div>{END}"),
    ],
)
def test_a_whole_story_is_not_partial(head, body):
    article = read(body, head=head)
    assert (article.text.split("\n\n"), article.partial) == (STORY, False)


@pytest.mark.parametrize("body", ["\n".join(STORY), WHOLE, STORY])
@pytest.mark.parametrize(
    "shown",
    [
        "",
        paragraphs(STORY[:4]),
        f"<p>{STORY[0]}</p><p>Subscribe to read on.</p>",
        paragraphs(NOTICES[0]),
    ],
)
def test_a_fuller_article_body_is_used(body, shown):
    article = read(shown, head=schema(articleBody=body, isAccessibleForFree=False))
    assert (article.text.split("\n\n"), article.partial) == (STORY, False)


@pytest.mark.parametrize("body", [STORY[0], " ".join([CAPTION, *STORY])])
def test_an_article_body_with_no_more_of_the_story_is_ignored(body):
    assert lines(f'<p class="caption">{CAPTION}</p>{WHOLE}', head=schema(articleBody=body)) == STORY


def test_a_caption_in_a_fuller_article_body_is_left_out():
    figure = f'<figure><img src="a.jpg"><figcaption>{CAPTION}</figcaption></figure>'
    assert lines(figure + START, head=schema(articleBody="\n".join([CAPTION, *STORY]))) == STORY


def test_a_date_marked_up_inside_a_sentence_stays_in_it_and_does_not_date_the_page():
    sentence = "Talks began on {} in a hotel beside the station at Hull."
    time = '<time datetime="2024-11-04">4 November 2024</time>'
    article = read(f"<p>{sentence.format(time)}</p>{WHOLE}", head="")
    assert article.text.startswith(sentence.format("4 November 2024"))
    assert article.published is None


@pytest.mark.parametrize(
    ("canonical", "fetched", "chosen"),
    [
        ("/view.php", "/view.php?id=7&utm_source=x", "/view.php?id=7"),
        ("/money/", "/money/elm-buys-ash?ref=home", "/money/elm-buys-ash"),
        ("/news", "/2025/03/elm-buys-ash", "/2025/03/elm-buys-ash"),
        ("/news/elm-buys-ash", "/news/elm-buys-ash/amp?id=3", "/news/elm-buys-ash"),
        ("/elm", "/2025/03/12/elm-buys-ash", "/elm"),
        ("/elm", "/elm/amp", "/elm"),
        ("/elm.php", "/elm.php?utm_source=x&sessionid=5", "/elm.php"),
        ("/view.php?id=7", "/news/elm-buys-ash", "/view.php?id=7"),
    ],
)
def test_a_canonical_section_or_script_yields_to_the_storys_address(canonical, fetched, chosen):
    site = "https://post.example"
    head = f'<link rel="canonical" href="{site}{canonical}">'
    assert read(WHOLE, head=head, url=site + fetched).id == site + chosen
    head += f'<meta property="og:url" content="{site}{fetched}">'
    assert read(WHOLE, head=head, url=site + canonical).id == site + chosen


def test_reading_a_page_prints_no_warning():
    code = f"from newsline.sources.pages.reading import read_page; read_page({WHOLE.encode()!r})"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""
    )


def test_advice_on_cookies_in_the_present_tense_is_a_story():
    advice = [
        "Cookies are small files that sites store on your device.",
        "You can change your cookie settings in your browser at any time.",
    ]
    assert lines(paragraphs(advice), title="What sites know about you") == advice


def test_a_pitch_in_unusual_words_is_known_by_its_subject_and_place():
    article = read(f"{START}<div><p>Post subscribers get every story for $1 a week.</p></div>")
    assert (article.text.split("\n\n"), article.partial) == (STORY[:3], True)


def test_sections_under_linked_subheadings_are_no_other_stories():
    part = '<div><h2><a href="/topics/staff">What happens to the staff</a></h2><p>{}</p></div>'
    text = read(paragraphs(STORY[:1]) + "".join(map(part.format, STORY[1:]))).text
    assert all(one in text for one in STORY)
