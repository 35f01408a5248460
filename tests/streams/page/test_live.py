import re

from playwright.sync_api import expect

from streams.commands import eventually
from streams.conveyor import keep_only_last_update
from streams.stories import closure, story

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
    expect(page.locator(".event.gone .badge.change")).to_have_text("Withdrawn")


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
    keep_only_last_update(store, "boeing")
    page.evaluate(SHOW_TAB, False)
    expect(days).to_have_text(["7 Mar 2025", "5 Mar 2025", "3 Mar 2025"])
    expect(page.locator(".event.gone")).to_contain_text("March 3")
    expect(page.locator(".event[open] mark.when")).to_have_text("March 5, 2025")
    conveyor.feed(closure("a4", day=9))
    expect(days).to_have_count(4)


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


def test_each_change_to_a_lesser_event_is_visible_among_many_main_ones(page, conveyor):
    def remark(day, **fields):
        text = f"Analysts visited Boeing on February {day}, 2025."
        return story("remark", f"{closure(day=1).text} {text}", **fields)

    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(1, 28, 2)))
    follow(page)
    label = page.locator(".event", has_text="visited").locator(".badge.change")
    conveyor.feed(remark(3))
    expect(label).to_have_text("New")
    expect(page.get_by_role("button", name="Main 14")).to_have_attribute("aria-pressed", "true")
    conveyor.feed(remark(5, updated="2025-03-11"))
    expect(label).to_have_text("New · Was 3 Feb 2025")
    conveyor.retract("remark")
    for view in ("Main", "All", "Changed"):
        page.get_by_role("button", name=re.compile(f"^{view} ")).click()
        expect(label).to_have_text("Withdrawn")
    page.get_by_role("button", name="Mark changes as seen").click()
    expect(label).to_have_count(0)


def test_the_page_follows_its_name_when_that_becomes_an_alias(page, conveyor):
    conveyor.feed(closure(), closure("a2", "Quillon Energy", day=7))
    days = follow(page)
    conveyor.watch(lambda draft: draft.add("Quillon Energy", ["Boeing"]))
    conveyor.drain()
    expect(page.get_by_role("heading", level=1)).to_have_text("Quillon Energy")
    expect(days).to_have_text(["7 Mar 2025", "3 Mar 2025"])
    conveyor.watch(lambda draft: draft.remove("Boeing"))
    conveyor.drain()
    expect(page.get_by_role("heading", level=1)).to_have_text("Boeing")
    expect(days).to_have_text(["3 Mar 2025"])


def test_the_name_list_follows_a_correction_that_swaps_one_firm_for_another(page, conveyor):
    conveyor.feed(closure())
    page.goto("/")
    expect(page.locator("#found a")).to_have_text([re.compile("Boeing")])
    conveyor.feed(closure(firm="Microsoft", updated="2025-03-11"))
    expect(page.locator("#found a")).to_have_text([re.compile("Microsoft")])
