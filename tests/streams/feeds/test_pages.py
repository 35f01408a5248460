"""Teasers and their pages."""

import pytest

from streams.sites import Reply, atom, item, redirect

TEASER = "Boeing closed its coastal mill."
STORY = f"{TEASER} The company said that the last shift left on March 3, after years of losses."


def page(text=STORY):
    return f"<html><body><article><h1>Mill news</h1><p>{text}</p></article></body></html>"


def teaser(name, text=TEASER, **options):
    return item(name, text, teaser=True, **{"link": f"/{name}", **options})


def test_a_page_is_fetched_once_and_again_when_its_teaser_changes(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": page(), "/b": page()}
    assert [(one.text, one.partial) for one in desk.poll()] == [(STORY, False)]
    site.paths["/feed"] = atom(teaser("b"), teaser("a"))
    assert [one.text for one in desk.poll(fetch_pages=False)] == [TEASER]
    assert (len(site.asked["/a"]), len(site.asked["/b"])) == (1, 0)
    site.paths["/feed"] = atom(teaser("a", updated="2025-03-11"))
    site.paths["/a"] = page(STORY.replace("3", "5"))
    assert [one.text for one in desk.poll()] == [STORY.replace("3", "5")]


def test_the_teaser_stays_if_the_page_is_forbidden_private_missing_or_unrelated(desk, site):
    desk.add(f"{site.url}/feed")
    inner = f"http://other.test:{site.port}/inner"
    wordy = f"{TEASER} Several hundred workers received notice during Monday morning."
    site.paths = {
        "/feed": atom(
            *map(teaser, ["closed", "around", "gone", "out"]),
            teaser("private", link=inner),
            teaser("wall", wordy),
        ),
        "/robots.txt": "User-agent: newsline\nDisallow: /closed",
        "/around": redirect("/closed/too"),
        "/out": redirect(inner),
        "/wall": page("We and our partners store cookies on your device, if you agree to it. " * 3),
    }
    assert [one.partial for one in desk.poll()] == [True] * 6
    assert set(site.asked) == {"/feed", "/robots.txt", "/around", "/gone", "/out", "/wall"}
    assert len(site.asked["/robots.txt"]) == 1
    assert (desk.health.teasers, desk.health.failures) == (6, 0)


def test_no_page_is_fetched_while_robots_txt_fails(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": page(), "/robots.txt": Reply(status=503)}
    assert [one.text for one in desk.poll()] == [TEASER]
    assert "robots.txt" in desk.health.last_page_error


def test_a_failing_page_does_not_downgrade_a_full_text_and_its_correction_comes_later(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": page()}
    assert len(desk.poll()) == 1
    site.paths["/feed"] = Reply(atom(teaser("a", "Boeing shut a mill.")), headers={"ETag": '"2"'})
    site.paths["/a"] = Reply(status=503)
    assert desk.poll() == []
    site.paths["/a"] = page(f"{STORY} It was corrected.")
    assert [one.text for one in desk.poll()] == [f"{STORY} It was corrected."]


def test_a_paywalled_page_stays_partial(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": page(f"{STORY}<p>Subscribe to keep reading.")}
    assert [(one.text, one.partial) for one in desk.poll()] == [(STORY, True)]


def live_blog(*days):
    post = "<article><time datetime='2025-03-{0}T08:00Z'>8:00</time><p>{1}</p></article>"
    posts = "".join(post.format(day, f"Boeing laid off {day} mill hands today.") for day in days)
    return f"<html><body><h1>Mill closure: live</h1>{posts}</body></html>"


def test_a_live_blogs_posts_are_sent_once_each_with_their_own_dates(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": live_blog(12, 11)}
    assert sorted((one.published[:10], one.text) for one in desk.poll()) == [
        ("2025-03-10", TEASER),
        ("2025-03-11", "Boeing laid off 11 mill hands today."),
        ("2025-03-12", "Boeing laid off 12 mill hands today."),
    ]
    assert desk.poll() == []
    site.paths = {"/feed": atom(teaser("a", updated="2025-03-13")), "/a": live_blog(13, 12, 11)}
    assert [one.id for one in desk.poll()] == ["https://wire.test/a#post-20250313T080000"]


def test_a_teaser_that_repeats_a_post_does_not_date_it(desk, site):
    desk.add(f"{site.url}/feed")
    text = "Boeing laid off 12 mill hands today."
    site.paths = {"/feed": atom(teaser("a", text)), "/a": live_blog(12, 11)}
    assert [one.published[:10] for one in desk.poll() if one.text == text] == ["2025-03-12"]


@pytest.mark.parametrize(
    ("rules", "is_fetched"),
    [
        ("User-agent: News\nDisallow: /", True),
        ("User-agent: Newsline-Images\nDisallow: /", True),
        ("User-agent: News\nAllow: /\n\nUser-agent: *\nDisallow: /", False),
        ("User-agent: NEWSLINE/2.0\nUser-agent: News\nDisallow: /", False),
    ],
)
def test_robots_txt_must_name_the_whole_product_token(desk, site, rules, is_fetched):
    desk.add(f"{site.url}/feed")
    site.paths = {"/feed": atom(teaser("a")), "/a": page(), "/robots.txt": rules}
    assert [one.text for one in desk.poll()] == [STORY if is_fetched else TEASER]
