from playwright.sync_api import expect

from streams.serving import serving
from streams.stories import closure

TOKEN = "0123456789abcdef0123456789abcdef"
CONNECTED = "Not updating"  # the stream is open, but these servers have no worker


def test_with_the_token_as_its_password_the_page_reads_and_follows(
    browser, api, store, kafka_address, conveyor
):
    conveyor.feed(closure("a1", day=3))
    login = {"username": "anyone", "password": TOKEN}
    with (
        serving(store, kafka_address, token=TOKEN) as guarded,
        browser.new_context(base_url=str(guarded.base_url), http_credentials=login) as context,
    ):
        assert guarded.get("/").status_code == 401
        page = context.new_page()
        page.goto("/?entity=boeing")
        expect(page.locator("#connection")).to_have_text(CONNECTED)
        conveyor.feed(closure("a2", day=5))
        expect(page.locator(".day time")).to_have_text(["5 Mar 2025", "3 Mar 2025"])


def test_a_wrong_token_ends_on_a_page_that_says_what_to_do(browser, api, store, kafka_address):
    login = {"username": "anyone", "password": "wrong"}
    with (
        serving(store, kafka_address, token=TOKEN) as guarded,
        browser.new_context(base_url=str(guarded.base_url), http_credentials=login) as context,
    ):
        page = context.new_page()
        assert page.goto("/").status == 401
        expect(page.get_by_role("heading")).to_have_text("Newsline needs its token")


def test_a_token_that_changes_under_an_open_page_is_reported(
    browser, api, store, kafka_address, conveyor
):
    conveyor.feed(closure())
    with browser.new_context(http_credentials={"username": "", "password": TOKEN}) as context:
        page = context.new_page()
        with serving(store, kafka_address, token=TOKEN) as guarded:
            page.goto(f"{guarded.base_url}/?entity=boeing")
            expect(page.locator("#connection")).to_have_text(CONNECTED)
        with serving(store, kafka_address, token=TOKEN[::-1], port=guarded.base_url.port):
            expect(page.locator("#outage")).to_contain_text("no longer accepts this page’s token")
            expect(page.locator("#connection")).to_have_text("Stopped")
            page.get_by_role("link", name="Sign in again").click()
            expect(page.get_by_role("heading")).to_have_text("Newsline needs its token")
