"""A long timeline is shown while it loads. Here more than four events are long, in pages of two."""

import re

import pytest
from playwright.sync_api import expect

from newsline.store import entity_state
from streams.conveyor import keep_only_last_update
from streams.serving import applying_edits
from streams.stories import closure

DAYS = range(1, 20, 2)
SIZES = {"LONG_EVENTS": 4, "FIRST_EVENTS": 2, "PAGE_EVENTS": 2}


class Gate:
    """Holds back the answers with later pages, as they were when the page asked for them."""

    def __init__(self, page):
        self._page, self._held, self._is_open = page, [], False
        page.route(re.compile(r"/timeline\?.*page="), self._answer)

    def _answer(self, route):
        if self._is_open:
            route.continue_()
        else:
            self._held.append((route, route.fetch()))

    def wait(self):
        while not self._held:
            self._page.wait_for_timeout(20)

    def step(self, **instead):
        self.wait()
        route, response = self._held.pop(0)
        route.fulfill(**instead or {"response": response})

    def open(self):
        self.wait()
        self._is_open = True
        while self._held:
            self.step()
        expect(self._page.locator("#progress")).to_be_hidden()


@pytest.fixture
def gate(page, conveyor, monkeypatch):
    def shrink(route):
        source = route.fetch().text()
        for name, size in SIZES.items():
            source = re.sub(rf"const {name} = \d+", f"const {name} = {size}", source)
        route.fulfill(body=source, content_type="text/javascript")

    monkeypatch.setattr(entity_state, "LONG_EVENTS", 4)
    conveyor.feed(*(closure(f"a{day}", day=day) for day in DAYS))
    page.route(re.compile(r"/(subscription|loading)\.js"), shrink)
    return Gate(page)


def expect_days(page, *days):
    expect(page.locator(".day time")).to_have_text([f"{day} Mar 2025" for day in days])


def test_the_newest_events_come_first_and_nothing_claims_to_be_complete(page, gate):
    page.goto("/?entity=boeing&show=all")
    expect_days(page, 19, 17)
    expect(page.locator("#tally")).to_contain_text("Still loading")
    expect(page.locator("#entity-facts")).to_have_text(re.compile(r"(^| )10 events$"))
    expect(page.get_by_role("button", name="All 2+")).to_be_visible()
    expect(page.locator(".bar")).to_have_count(0)
    page.get_by_label("Filter events by text").fill('"March 3"')
    expect_days(page)
    expect(page.locator("#tally")).to_contain_text("Still loading")
    gate.open()
    expect_days(page, 3)
    expect(page.locator("#tally")).to_have_text("1 event.")
    expect(page.locator("#entity-facts")).to_contain_text("10 events · 1 Mar 2025 – 19 Mar 2025")
    expect(page.locator(".bar")).to_have_count(19)


def test_the_period_and_order_on_screen_are_loaded_first_and_without_holes(page, gate):
    page.goto("/?entity=boeing&from=2025-03-07&to=2025-03-09")
    expect_days(page, 9, 7)
    gate.wait()
    page.get_by_role("button", name="All time").click()
    expect_days(page, 19, 17)
    page.get_by_label("Order").select_option("Oldest")
    expect_days(page)
    gate.step()
    expect_days(page, 1, 3)
    gate.open()
    expect_days(page, *DAYS)


def test_updates_apply_while_loading_and_an_older_page_does_not_undo_them(page, gate, conveyor):
    page.goto("/?entity=boeing")
    gate.wait()
    conveyor.retract("a15")
    conveyor.feed(closure("a21", day=21))
    expect_days(page, 21, 19, 17)
    expect(page.locator(".badge.change")).to_have_text("New or changed")
    gate.open()
    expect_days(page, 21, 19, 17, 13, 11, 9, 7, 5, 3, 1)


def test_an_event_hidden_while_loading_can_be_restored(page, gate, api, conveyor):
    page.goto("/?entity=boeing")
    page.locator(".event summary").first.click()
    with applying_edits(api, conveyor):
        page.get_by_role("button", name="Hide").click()
        expect(page.locator(".event.gone")).to_contain_text("March 19")
    gate.open()
    expect(page.get_by_role("button", name="Hidden 1", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="All 9", exact=True)).to_be_visible()


def test_loading_goes_on_after_a_failure_and_starts_again_after_a_reset(
    page, gate, conveyor, store, excused
):
    excused.append("status of 503")
    page.goto("/?entity=boeing")
    gate.step(status=503)
    gate.step()
    expect_days(page, 19, 17, 15, 13)
    gate.wait()
    page.route("**/updates?*", lambda route: route.fulfill(status=503))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    conveyor.retract("a19")
    conveyor.retract("a15")
    keep_only_last_update(store, "boeing")
    page.unroute("**/updates?*")
    expect_days(page, 17, 13)
    gate.open()
    expect_days(page, 17, 13, 11, 9, 7, 5, 3, 1)
    expect(page.locator(".badge.change")).to_have_count(0)


def test_a_reload_opens_an_event_again_once_it_has_loaded(page, gate):
    page.goto("/?entity=boeing")
    gate.open()
    page.locator(".event summary").last.click()
    page.reload()
    expect(page.locator(".event[open] mark.when")).to_have_text("March 1, 2025")
