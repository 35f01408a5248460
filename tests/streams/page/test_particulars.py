import re

from playwright.sync_api import expect

from newsline import Entity
from streams.constructed import VARNHOLT, event, put_history, put_timeline


def test_main_events_show_their_type_parties_and_amounts(page, store):
    put_history(store)
    page.goto("/?entity=VRNHT")
    expect(page.locator("#entity-facts")).to_contain_text("Organisation · VRNHT · 5 events")
    expect(page.locator("#entity-aliases")).to_have_text("Also called Varnholt Works")
    expect(page.locator("#tally")).to_have_text("The 3 main events of 5.")
    particulars = page.locator(".particulars")
    expect(particulars).to_have_text(["Deal · $2.5 billion", "Legal", "Deal · Quillon Energy"])
    page.get_by_label("Filter by type").select_option("Statement")
    expect(page).to_have_url(re.compile("type=statement"))
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 event, none of them main.")
    expect(page.get_by_label("Filter by type")).to_have_value("statement")
    particulars.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Quillon Energy")


def test_one_click_accepts_a_suggested_join(page, api, store):
    put_history(store)
    put_timeline(store, Entity(id="varnholtsteel", name="VarnholtSteel"), event("stray"))
    page.goto("/?entity=varnholtsteel")
    page.get_by_role("button", name="Join with Varnholt Steel").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Varnholt Steel")
    expect(page.locator("#toast")).to_contain_text("Varnholt Steel")
    expect(page.locator("#joins li")).to_have_count(0)
    (watch,) = api.get("/v1/watchlist").json()["watchlist"]
    assert (watch["id"], watch["aliases"]) == (VARNHOLT.id, ["VarnholtSteel"])
