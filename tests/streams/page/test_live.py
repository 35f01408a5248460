import re

from playwright.sync_api import expect

from streams.commands import eventually
from streams.stories import closure

SHOW_TAB = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def follow(page, query=""):
    page.goto(f"/?entity=boeing{query}")
    expect(page.locator("#connection")).to_have_text("Live")
    return page.locator(".day time")


def test_a_correction_moves_an_open_event_and_a_retraction_removes_it(page, conveyor):
    conveyor.feed(closure("a1", day=3), closure("a2", day=5))
    days = follow(page)
    page.locator(".event summary").last.click()
    conveyor.feed(closure("a1", day=7, updated="2025-03-11"))
    expect(days).to_have_text(["7 Mar 2025", "5 Mar 2025"])
    expect(page.locator(".event[open] mark.when")).to_have_text("March 7, 2025")
    expect(page.locator(".event[open] summary")).to_be_focused()
    expect(page.locator(".badge.change")).to_have_text("Was 3 Mar 2025")
    conveyor.retract("a1")
    expect(days).to_have_text(["5 Mar 2025"])


def test_new_events_above_the_viewport_do_not_move_visible_ones(page, conveyor):
    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(1, 17, 2)))
    page.set_viewport_size({"width": 1000, "height": 250})
    days = follow(page, "&show=all")
    reading = page.locator(".day", has_text=re.compile(r"(?<!\d)3 Mar 2025")).locator("summary")
    reading.click()
    before = reading.bounding_box()["y"]
    conveyor.feed(closure("a17", day=17))
    expect(days).to_have_count(9)
    assert abs(reading.bounding_box()["y"] - before) <= 1
    expect(reading).to_be_focused()


def test_a_hidden_tab_frees_its_stream_and_recovers_from_a_reset(page, api, conveyor, store):
    conveyor.feed(closure("a1", day=3), closure("a2", day=5))
    days = follow(page)
    page.locator(".event summary").first.click()
    page.evaluate(SHOW_TAB, True)
    eventually(lambda: api.backend.relay.subscribers == 0)
    conveyor.retract("a1")
    conveyor.feed(closure("a3", day=7))
    store.call("XTRIM", store.keys.updates("boeing"), "MAXLEN", 1)
    page.evaluate(SHOW_TAB, False)
    expect(days).to_have_text(["7 Mar 2025", "5 Mar 2025"])
    expect(page.locator(".event[open] mark.when")).to_have_text("March 5, 2025")
    conveyor.feed(closure("a4", day=9))
    expect(days).to_have_count(3)


def test_a_refused_stream_is_tried_again_and_misses_nothing(page, conveyor, excused):
    excused.append("status of 503")
    conveyor.feed(closure("a1", day=3))
    page.route("**/updates?*", lambda route: route.fulfill(status=503))
    page.goto("/?entity=boeing")
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    conveyor.feed(closure("a2", day=5))
    page.unroute("**/updates?*")
    expect(page.locator(".day time")).to_have_text(["5 Mar 2025", "3 Mar 2025"])
    expect(page.locator("#connection")).to_have_text("Live")


def test_an_unknown_name_says_so_until_its_first_event(page, conveyor, excused):
    excused.append("status of 404")
    page.goto("/?entity=boeing")
    expect(page.get_by_role("alert")).to_contain_text("There is no timeline for 'boeing'")
    conveyor.feed(closure())
    expect(page.locator(".event")).to_have_text([re.compile("closed its coastal mill")])
    expect(page.get_by_role("alert")).to_have_count(0)
