from playwright.sync_api import expect

from newsline.store import upgrade
from streams.stories import closure


def test_the_page_shows_an_upgrade_until_it_is_over(page, conveyor, store):
    conveyor.feed(closure())
    store.call("HSET", store.keys.upgrade, "step", "link", "until:0", 2000, "linked:0", 1200)
    page.goto("/?entity=boeing")
    expect(page.locator("#upgrade")).to_contain_text("1,200 of 2,000")
    expect(page.locator(".day time")).to_have_text(["3 Mar 2025"])
    upgrade.save_step(store, upgrade.read_upgrade(store), "done")
    expect(page.locator("#upgrade")).to_be_hidden()
