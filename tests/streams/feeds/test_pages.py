"""Teasers and their pages."""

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
