"""Back, reload, zooming, the search and the exports."""

import re

import pytest
from playwright.sync_api import expect

from streams.constructed import VARNHOLT, event, put_history, put_timeline
from streams.stories import closure

YEARS = [
    event(f"{year}-{month}-{day}", f"{year}-{month:02}{day}", main=True)
    for year in range(2019, 2024)
    for month in range(1, 13)
    for day in ("-01", "-27", "")
]


def test_back_undoes_one_filter_at_a_time(page, store):
    put_history(store)
    page.goto("/")
    page.locator("#found a").first.click()
    words, status = (
        page.get_by_label("Filter events by text"),
        page.get_by_label("Filter by status"),
    )
    words.press_sequentially("sale")
    status.select_option("Planned")
    expect(page.locator(".event")).to_have_count(0)
    page.go_back()
    expect(status).to_have_value("")
    expect(words).to_have_value("sale")
    expect(page.locator(".event")).to_have_count(1)
    page.go_back()
    expect(words).to_have_value("")
    expect(page.get_by_role("heading", level=1)).to_have_text("Varnholt Steel")


def test_back_and_reload_keep_the_scroll_position_and_the_open_events(page, store):
    put_timeline(store, VARNHOLT, *YEARS)
    page.goto("/?entity=varnholt-steel")
    page.locator("#more-events").scroll_into_view_if_needed()
    reading = page.locator(".event", has_text="(2019-6--27)")
    reading.locator("summary").click()
    before = reading.bounding_box()["y"]
    page.locator(".masthead [href$=feeds]").dispatch_event("click")  # `click` would scroll
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(reading.locator("blockquote")).to_be_visible()
        assert abs(reading.bounding_box()["y"] - before) <= 1


def test_a_phone_zooms_from_a_quarter_to_months_to_days_and_each_bar_equals_its_list(page, store):
    put_timeline(store, VARNHOLT, *YEARS, event("vague", "2021", main=True))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/?entity=varnholt-steel")
    caption, bars = page.locator("#chart-reading"), page.locator(".bar")
    for name, total, inside in (("Apr 2021 – Jun 2021", 9, 3), ("May 2021", 3, 31)):
        page.get_by_role("option", name=re.compile(f"^{name}")).tap()
        expect(caption).to_have_text(f"{name}: {total} events, {total} main")
        expect(page.locator(".event")).to_have_count(total)
        page.get_by_role("button", name="Zoom in").tap()
        expect(bars).to_have_count(inside)
        expect(caption).to_have_text(re.compile(f"^{name}, per (month|day)$"))
    expect(page.get_by_label("To", exact=True)).to_have_value("2021-05-31")
    page.get_by_label("From", exact=True).fill("2021-04-02")
    expect(page.locator(".event")).to_have_count(4)
    page.get_by_role("button", name="Zoom in").tap()
    for number in (0, bars.count() - 1):
        bars.nth(number).tap()
        counted = re.search(r": (\d+) event", bars.nth(number).get_attribute("aria-label"))[1]
        expect(page.locator(".event")).to_have_count(int(counted))
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_export_has_the_filters_on_screen_and_says_so(page, store):
    put_history(store)
    page.goto("/?entity=varnholt-steel&type=deal&from=2025-03&to=2025-12")
    page.locator("#downloads summary").click()
    expect(page.locator("#downloads li").first).to_contain_text("Filtered: deal, dates that")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert re.findall(r"happened \((\w+)\)", download.value.path().read_text()) == ["sale"] * 2


@pytest.mark.parametrize("typed", ["boing", "boeeinng"])
def test_a_misspelt_name_leads_to_a_link(page, conveyor, excused, typed):
    excused.append("status of 404")
    conveyor.feed(closure())
    page.goto(f"/?entity={typed}")
    page.get_by_role("alert").get_by_role("link", name="Boeing").click()
    expect(page.locator(".event")).to_have_count(1)


def test_a_quick_arrow_key_lands_on_the_match(page, conveyor):
    conveyor.feed(closure(), closure("a2", "Quillon Energy"))
    page.goto("/")
    expect(page.locator("#found a")).to_have_count(2)
    page.keyboard.press("/")
    page.keyboard.type("quil")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#found a")).to_have_count(1)
    expect(page.locator("#found a")).to_be_focused()


def test_an_arrow_key_lands_on_the_match_while_a_refresh_is_under_way(page, conveyor):
    conveyor.feed(closure(), closure("a2", "Quillon Energy"))
    page.goto("/")
    expect(page.locator("#found a")).to_have_count(2)
    page.evaluate(
        """async () => {
          const { search } = await import("/static/search.js");
          const box = document.getElementById("search");
          box.focus();
          box.value = "quil";
          box.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
          window.fetch = () => new Promise(() => {});
          search();
        }"""
    )
    expect(page.locator("#found a")).to_have_count(1)
    expect(page.locator("#found a")).to_be_focused()


def test_a_name_with_a_slash_waits_for_news(page, conveyor, excused):
    excused.append("status of 404")
    page.goto("/?entity=Varnholt/Steel")
    expect(page.get_by_role("alert")).to_contain_text("There is no timeline")
    conveyor.feed(closure(firm="Varnholt Steel"))
    expect(page.locator(".event")).to_have_count(1)


def test_a_failed_search_says_so_on_a_phone(page, conveyor, excused):
    excused.append("ERR_FAILED")
    conveyor.feed(closure())
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/")
    page.route(re.compile(r"/v1/entities\?q="), lambda route: route.abort())
    page.get_by_label("Search entities").fill("boe")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The search failed")).to_be_visible()
    expect(page.locator("#found a")).to_have_count(0)
