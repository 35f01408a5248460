from playwright.sync_api import expect

from streams.serving import serving
from streams.stories import closure

TOKEN = "0123456789abcdef0123456789abcdef"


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
        expect(page.locator("#connection")).to_have_text("Live")
        conveyor.feed(closure("a2", day=5))
        expect(page.locator(".day time")).to_have_text(["5 Mar 2025", "3 Mar 2025"])
