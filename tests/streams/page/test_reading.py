import re
from datetime import date, timedelta

from playwright.sync_api import expect

from streams.stories import closure, story

HISTORY = story(
    "history",
    "Boeing opened a plant in 1955. Boeing hired 200 workers on March 4, 2025. "
    "Boeing bought a factory on March 5, 2025. Boeing sued Microsoft on March 6, 2025. "
    "Boeing will buy a hangar on March 20, 2025.",
)


def bar(page, name):
    return page.get_by_role("option", name=re.compile(f"^{name}"))


def invented_event(number, day, **fields):
    summary = f"Boeing sold plane {number}"
    mention = {"article": "a", "title": "Sales", "trigger": "sold", "sentence": summary}
    return {
        "id": f"e{number}",
        "date": day and str(day),
        "date_basis": "stated",
        "status": "happened",
        "trigger": "sold",
        "summary": summary,
        "reports": 1,
        "mention_count": 1,
        "salience": number % 100 / 100,
        "main": number % 100 >= 75,
        "mentions": [{**mention, "offset": 7}],
        **fields,
    }


def serve_timeline(page, events):
    """In two pages, for timelines that would take long to build from articles."""

    def answer(route):
        half = len(events) // 2
        is_last = "page=" in route.request.url
        part = {"events": events[half:]} if is_last else {"events": events[:half], "next_page": "2"}
        route.fulfill(json={"entity": {"id": "boeing", "name": "Boeing"}, "cursor": "0-0", **part})

    page.route("**/timeline?*", answer)
    page.goto("/?entity=boeing")


def test_a_search_leads_to_a_timeline_that_back_and_bookmarks_find_again(page, conveyor):
    conveyor.feed(HISTORY, closure("a1", "Quillon Energy"))
    page.goto("/")
    names, title = page.locator("#found a"), page.get_by_role("heading", level=1)
    expect(names.first).to_contain_text("Boeing")
    names.first.click()
    page.get_by_label("Search entities").fill("quill")
    expect(names).to_have_text([re.compile("Quillon Energy")])
    names.click()
    expect(title).to_have_text("Quillon Energy")
    page.go_back()
    expect(title).to_have_text("Boeing")
    page.get_by_label("Filter events by text").fill("HANGAR")
    expect(page).to_have_url(re.compile("entity=boeing&text=HANGAR"))
    page.reload()
    expect(page.locator(".event")).to_have_text([re.compile("hangar.*Planned")])


def test_the_chart_sets_an_outlier_apart_and_selects_by_click_drag_and_touch(page, conveyor):
    conveyor.feed(HISTORY, closure())
    page.goto("/?entity=boeing&show=all")
    days = page.locator(".day time")
    bar(page, "Earlier, 1955").click()
    expect(days).to_have_text(["1955"])
    bar(page, "5 Mar 2025").drag_to(bar(page, "3 Mar 2025"))
    expect(days).to_have_text(["5 Mar 2025", "4 Mar 2025", "3 Mar 2025"])
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".bar")).to_have_count(3)
    bar(page, "4 Mar 2025").tap()
    expect(days).to_have_text(["4 Mar 2025"])
    page.get_by_role("button", name="All time").click()
    expect(days).to_have_count(6)
    page.get_by_label("Filter by status").select_option("Planned")
    expect(days).to_have_text(["20 Mar 2025"])


def test_the_keyboard_alone_finds_selects_and_opens(page, conveyor):
    conveyor.feed(HISTORY, closure())
    page.goto("/")
    expect(page.locator("#found a").first).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("boe\n")
    expect(page.locator("#events .event").filter(has_text="coastal mill")).to_have_count(1)
    page.goto(f"{page.url}&show=all")  # which events are main depends on the weights
    expect(page.locator("#events .event")).to_have_count(6)
    tab_to(page, "#chart")
    for key in ("ArrowRight", "Enter", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".day time")).to_have_text(["4 Mar 2025", "3 Mar 2025"])
    page.keyboard.press("Escape")
    expect(page.locator(".event")).to_have_count(6)
    tab_to(page, ".event summary")
    page.keyboard.press("Enter")
    expect(page.locator("blockquote")).to_have_text("Boeing will buy a hangar on March 20, 2025.")


def test_enter_opens_the_best_match_even_if_a_later_search_is_under_way(page, conveyor):
    conveyor.feed(closure())
    page.goto("/")
    expect(page.locator("#found a").first).to_be_visible()
    held = []
    page.route(re.compile(r"/v1/entities\?q=boe"), lambda route: held.append(route))
    page.evaluate(
        """() => {
            document.getElementById("search").value = "boe";
            document.getElementById("search-form").requestSubmit();
            document.getElementById("more-entities").click();
        }"""
    )
    while not (first := [route for route in held if "limit=40" in route.request.url]):
        page.wait_for_timeout(20)
    first[0].continue_()
    expect(page).to_have_url(re.compile("entity=boeing"))


def tab_to(page, selector):
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_an_event_opens_to_marked_sentences_and_pages_in_the_rest(page, conveyor):
    # The second "closed" is the trigger, and the first is where UTF-16 offsets would point.
    text = f"At a {'🏭' * 20} closed gate, Boeing closed its coastal mill on March 3, 2025."
    conveyor.feed(*(story(f"a{n}", text, url=f"https://news.example/{n}") for n in range(12)))
    page.goto("/?entity=boeing")
    page.locator(".event summary", has_text="coastal mill").click()
    sources = page.locator(".sources li")
    expect(sources).to_have_count(10)
    before = sources.first.locator("mark.trigger").evaluate("m => m.previousSibling.textContent")
    assert before.endswith("gate, Boeing ")
    expect(sources.first.locator("mark")).to_have_text(["closed", "March 3, 2025"])
    link = sources.first.get_by_role("link")
    expect(link).to_have_attribute("href", "https://news.example/0")
    expect(link).to_have_attribute("rel", "noopener noreferrer")
    page.get_by_role("button", name="Show more mentions (2 left)").click()
    expect(sources).to_have_count(12)


def test_markup_stays_text_and_only_web_addresses_are_links(page):
    markup = '<img src=x onerror="document.title=1"><b>sold</b>'
    urls = ["javascript:document.title=1", " JavaScript:1", "data:text/html,x", "//news.example"]
    event = invented_event(1, "2025", summary=markup, mention_count=len(urls))
    told = {"sentence": markup, "title": markup, "source": markup, "date_text": "<b>"}
    event["mentions"] = [{**event["mentions"][0], **told, "url": url} for url in urls]
    serve_timeline(page, [event])
    page.locator(".event summary").click()
    expect(page.locator("blockquote")).to_have_text([markup] * len(urls))
    expect(page.locator(".summary")).to_have_text(markup)
    expect(page.locator("#events").locator("img, b, a")).to_have_count(0)


def test_each_kind_of_event_is_named_and_nothing_overflows_a_phone(page, api):
    api.post("/v1/watchlist", json={"name": "Long" * 40, "aliases": ["Wide" * 40]})
    events = [
        invented_event(1, "2025-03-04", status="planned", summary="Unbroken" * 40),
        invented_event(2, "2025-03-03", status="possible"),
        invented_event(3, "2025-03-02", status="negated"),
        invented_event(4, "2025-03-01", date_basis="inferred"),
        invented_event(5, None),
    ]
    page.set_viewport_size({"width": 320, "height": 640})
    serve_timeline(page, events)
    labels = ["Planned", "Possible", "date inferred", "no date"]
    expect(page.locator(".badge")).to_have_text(labels)
    expect(page.locator("#watched a")).to_have_count(1)
    page.locator(".event summary").first.click()
    widths = [page.evaluate("document.documentElement.scrollWidth")]
    for view in ("watchlist", "feeds", "status"):
        page.locator(f".masthead [href$={view}]").click()
        expect(page.locator(f"[data-view={view}] h1")).to_be_visible()
        widths.append(page.evaluate("document.documentElement.scrollWidth"))
    assert widths == [320] * 4


def test_the_main_events_of_five_thousand_are_drawn_in_batches(page):
    start = date(2025, 1, 1)
    serve_timeline(page, [invented_event(n, start + timedelta(n // 20)) for n in range(5000)])
    events = page.locator(".event")
    expect(page.locator("#tally")).to_have_text("The 1,250 main events of 5,000.")
    expect(events).to_have_count(120)
    page.get_by_role("button", name="+ 15 lesser events").first.click()
    expect(page.locator(".day").nth(1).locator(".event")).to_have_count(20)
    drawn = events.count()
    page.locator("#more-events").scroll_into_view_if_needed()
    expect(events).to_have_count(drawn + 120)
    events.first.click()
    page.get_by_label("Order").select_option("Oldest")
    expect(events).to_have_count(120)
    page.get_by_label("Filter events by text").fill("plane 4001")
    expect(events).to_have_count(1)


def test_a_phones_axis_names_years_and_a_period_offers_its_vaguer_events(page):
    dates = ["2020", *(f"{year}-{month:02}" for year in range(2019, 2024) for month in (1, 12))]
    page.set_viewport_size({"width": 375, "height": 640})
    serve_timeline(page, [invented_event(n, day) for n, day in enumerate(dates)])
    expect(page.locator(".tick")).to_have_text(["2019", "2020", "2021", "2022", "2023"])
    bar(page, "Jan 2020").tap()
    expect(page.locator(".day time")).to_have_text(["Jan 2020"])
    page.get_by_role("button", name="Include 1 with a vaguer date").tap()
    expect(page.locator(".day time")).to_have_text(["Jan 2020", "2020"])
