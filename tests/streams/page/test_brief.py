import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from newsline_models.records import EVENT_TYPES
from streams.serving import applying_edits
from streams.stories import NEWS, closure, story
from streams.text_filters import CASES, TEXT

TAKE_A_BREAK = """() => {
    const visits = JSON.parse(localStorage.visits);
    visits.current.readAt -= 3_600_000;
    localStorage.visits = JSON.stringify(visits);
}"""


def recent(id_, text, hours):
    return story(id_, text, published=(datetime.now(UTC) - timedelta(hours=hours)).isoformat())


def summaries(page):
    return page.locator("#news .summary")


def starting(*texts):
    return [re.compile(f"^{text}") for text in texts]


def test_the_page_opens_on_the_brief_which_groups_filters_and_exports(page, conveyor):
    conveyor.feed(*NEWS)
    page.goto("/")
    expect(page.locator("#brief-tally")).to_contain_text("5 main events in the latest week")
    expect(page.locator("#news h2").first).to_have_text("Thursday, 13 Mar 20251 event")
    expect(page.locator("#upcoming .summary")).to_have_text(starting("Boeing will lay off"))
    page.get_by_role("button", name="By name").click()
    expect(page.locator("#news h2").first).to_contain_text("Boeing")
    for kind in ("Legal", "Deal"):
        page.get_by_role("button", name=f"{kind} 1").click()
    expect(summaries(page)).to_have_count(2)
    page.get_by_label("Words in the brief").fill("-acquired")
    expect(summaries(page)).to_have_text(starting("Microsoft sued"))
    page.locator("#brief-downloads summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert re.findall(r"^- .*?: (\w+ \w+)", download.value.path().read_text(), re.M) == [
        "Microsoft sued"
    ]
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_label("Involving a name").fill("Varnholt Steel")
    expect(summaries(page)).to_have_text(starting("Quillon Energy acquired"))
    page.locator("#news .who").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Varnholt Steel")


def test_the_next_visit_has_what_arrived_since_even_if_it_was_published_before(page, conveyor):
    conveyor.feed(recent("cuts", "Boeing laid off 2,000 workers today.", 2))
    page.goto("/")
    expect(summaries(page)).to_have_count(1)
    page.reload()
    expect(summaries(page)).to_have_count(1)
    page.goto("/?view=feeds")
    page.evaluate(TAKE_A_BREAK)
    conveyor.feed(recent("earlier", "Boeing laid off 2,000 workers today.", 2.001))
    conveyor.feed(recent("late", "Microsoft sued Quillon Energy today.", 44))
    page.goto("/?types=deal")  # a filtered visit has not shown the lawsuit
    expect(page.locator("#no-upcoming")).to_have_text("No plan matches these filters.")
    assert "current" not in page.evaluate("JSON.parse(localStorage.visits)")
    page.goto("/")
    expect(page.locator("#brief-tally")).to_contain_text("1 main event since your last visit")
    expect(summaries(page)).to_have_text(starting("Microsoft sued"))
    page.get_by_role("button", name="Mark all as read").click()
    expect(page.locator("#brief-tally")).to_contain_text("Nothing new since your last visit")
    page.get_by_role("button", name="Undo").click()
    expect(summaries(page)).to_have_count(1)
    page.get_by_role("button", name="Mark all as read").click()
    conveyor.feed(recent("live", "Airbus bought a factory for $2 billion today.", 0))
    expect(summaries(page)).to_have_text(starting("Airbus bought"))
    expect(page.locator("#news .badge.change")).to_have_text("New")


def test_an_open_event_stays_open_when_an_earlier_source_changes_its_id(page, conveyor):
    conveyor.feed(closure())
    page.goto("/?period=all")
    summaries(page).click()
    conveyor.feed(closure("earlier", published="2025-03-04"))
    expect(page.locator("#news .event[open] blockquote")).to_have_count(2)


def test_an_event_is_corrected_starred_hidden_and_restored(page, api, conveyor, excused):
    excused.append("status of 422")
    conveyor.feed(*NEWS)
    with applying_edits(api, conveyor):
        page.goto("/?period=all")
        card = page.locator("#news .event", has_text="coastal mill")
        card.locator(".summary").click()
        card.get_by_role("button", name="Correct…").click()
        form = page.get_by_role("dialog")
        assert set(form.locator("option").evaluate_all("o => o.map(x => x.value)")) == set(
            EVENT_TYPES
        )
        form.get_by_label("Date").fill("2025-02-30")
        form.get_by_label("Summary").fill("Boeing idled its <b>coastal mill</b>")
        form.get_by_role("button", name="Save").click()
        expect(form.get_by_role("alert")).to_contain_text("is not a real date")
        form.get_by_label("Date").fill("2025-02")
        form.get_by_role("button", name="Save").click()
        expect(card.locator("summary")).to_contain_text("<b>coastal mill</b>Edited")
        expect(card).to_contain_text("A user edited the date. It was 3 Mar 2025.")
        expect(page.locator("#corrections li")).to_contain_text("now Feb 2025, was 3 Mar 2025")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#corrected")).to_be_hidden()
        card.get_by_role("button", name="Star").dblclick()
        expect(card.get_by_label("Starred")).to_be_visible()
        card.get_by_role("button", name="Hide").click()
        expect(card).to_have_count(0)
        expect(page.locator("#corrections li")).to_contain_text("HiddenBoeing closed")
        page.goto("/?entity=boeing")
        page.get_by_role("button", name="Hidden 1").click()
        page.locator(".event .summary").click()
        page.get_by_role("button", name="Restore").click()
        expect(page.locator("#tally")).to_contain_text("0 hidden events")
    assert len(api.get("/v1/brief?starred=true").json()["events"]) == 1


def test_back_returns_to_the_same_place_in_the_brief(page, conveyor):
    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(1, 28, 2)))
    page.set_viewport_size({"width": 390, "height": 400})
    page.goto("/?period=all")
    page.get_by_role("button", name="more on Boeing").first.click()
    summaries(page).last.click()
    page.locator("#news .who").last.scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    page.locator("#news .who").last.click()
    expect(page.locator("#connection")).to_have_text("Live")
    page.go_back()
    expect(page.locator("#news .event[open]")).to_have_count(1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [before, 390]
    assert before > 400


@pytest.mark.parametrize(
    ("query", "cause"), [("text=(a+OR+b)", "no brackets"), ("period=soon", "is not an age")]
)
def test_a_filter_that_cannot_be_used_says_why(page, conveyor, excused, query, cause):
    excused.append("status of 422")
    conveyor.feed(closure())
    page.goto(f"/?{query}")
    expect(page.locator("#brief-problem")).to_contain_text(cause)


def test_the_pages_text_filter_agrees_with_the_servers(page):
    page.goto("/")
    found = page.evaluate(
        """async ([queries, text]) => {
            const { fold, textFilter } = await import("/static/textfilter.js");
            return queries.map((query) => textFilter(query)(fold(text)));
        }""",
        [list(CASES), TEXT],
    )
    assert dict(zip(CASES, found, strict=True)) == CASES


def test_a_busy_name_does_not_crowd_out_the_others(page, conveyor):
    recalled = story("old", "Boeing bought a factory for $9 billion in 2004.")
    conveyor.feed(
        recalled, closure("m", "Microsoft"), *(closure(f"a{n}", day=n) for n in (1, 3, 5, 7))
    )
    page.goto("/")
    expect(summaries(page)).to_have_count(4)
    expect(page.locator("#news")).to_contain_text("Microsoft")
    expect(page.locator("#news")).not_to_contain_text("2004")
    page.get_by_role("button", name="+ 2 more on Boeing").press("Enter")
    expect(summaries(page)).to_have_count(6)
    expect(page.locator("#news summary:focus")).to_have_count(1)
