import msgspec
import pytest

from newsline.delivery.selection import Selection
from newsline.store.timelines import snapshot
from newsline_models.errors import InputError
from streams.stories import closure, story

TIMELINE = "/v1/entities/varnholt-steel/timeline"
HISTORY = (
    "Varnholt Steel bought a factory in 2019. Varnholt Steel hired 200 workers in March 2024. "
    "Varnholt Steel said on March 3, 2025 that prices were low. "
    "Varnholt Steel will open a mill in June 2026. Varnholt Steel may have sold a port long ago."
)


def dates(response):
    return [event["date"] for event in response.json()["events"]]


def test_a_timeline_read_by_id_or_name_matches_the_store(api, conveyor, store):
    conveyor.feed(story("a", HISTORY))
    expected = msgspec.json.decode(msgspec.json.encode(snapshot(store, "varnholt-steel")))
    assert api.get(TIMELINE).json() == {**expected, "total": 5}
    assert (
        api.get("/v1/entities/VARNHOLT Steel Ltd/timeline").json()["cursor"] == expected["cursor"]
    )
    missing = api.get("/v1/entities/varnholt-steal/timeline")
    assert missing.status_code == 404
    assert "Close matches: Varnholt Steel" in missing.json()["detail"]


def test_filters(api, conveyor):
    conveyor.feed(story("a", HISTORY))
    best = max(api.get(TIMELINE).json()["events"], key=lambda event: event["salience"])
    for query, expected in {
        "from=2019-06&to=2024-03-09": ["2019", "2024-03"],
        "from=2025": ["2025-03-03", "2026-06"],
        "to=2019": ["2019"],
        "order=newest": ["2026-06", "2025-03-03", "2024-03", "2019", None],
        "status=planned&status=possible": ["2026-06", None],
        f"min_salience={best['salience']}": [best["date"]],
        "text=WORKERS hired": ["2024-03"],
    }.items():
        assert dates(api.get(f"{TIMELINE}?{query}")) == expected, query
    for query in ("from=03/04/2025", "status=done", "min_salience=2", "limit=0", "page=2"):
        assert api.get(f"{TIMELINE}?{query}").status_code == 422, query


@pytest.mark.parametrize(
    ("start", "end"), [("2025-02-30", None), ("2025-3", None), ("2025-04", "2025-03-31")]
)
def test_an_impossible_range_is_refused(start, end):
    with pytest.raises(InputError):
        Selection(start=start, end=end)


def test_a_change_between_pages_makes_no_event_repeat_or_go_missing(api, conveyor):
    days = range(1, 10, 2)
    conveyor.feed(*(closure(f"a{day}", "Varnholt Steel", day) for day in days))
    first = api.get(TIMELINE, params={"limit": 2})
    conveyor.retract("a1")
    conveyor.retract("a3")
    second = api.get(TIMELINE, params={"limit": 2, "page": first.json()["next_page"]})
    third = api.get(TIMELINE, params={"limit": 2, "page": second.json()["next_page"]})
    assert dates(first) + dates(second) + dates(third) == [f"2025-03-0{n}" for n in days]
    assert "next_page" not in third.json()


def test_all_the_mentions_of_an_event_are_paged(api, conveyor):
    conveyor.feed(*(closure(f"a{n:02}", "Varnholt Steel") for n in range(12)))
    (event,) = api.get(TIMELINE).json()["events"]
    path = f"/v1/entities/varnholt-steel/events/{event['id']}/mentions"
    first = api.get(path, params={"limit": 10}).json()
    assert (first["mentions"], first["total"]) == (event["mentions"], 12)
    rest = api.get(path, params={"page": first["next_page"]}).json()
    assert [(m["article"], m["date_text"]) for m in rest["mentions"]] == [
        ("a10", "March 3, 2025"),
        ("a11", "March 3, 2025"),
    ]
    assert api.get("/v1/entities/varnholt-steel/events/0/mentions").status_code == 404


def test_search_finds_aliases_and_puts_an_exact_match_first(api, conveyor):
    conveyor.feed(story("a", HISTORY), closure("b", "Quillon Energy"))
    conveyor.watch(lambda draft: draft.add("Tarn Metals", ["Steel"]))

    def found(query):
        return [e["id"] for e in api.get("/v1/entities", params={"q": query}).json()["entities"]]

    assert found("") == ["varnholt-steel", "quillon-energy", "tarn-metals"]
    assert found("STEEL") == ["tarn-metals", "varnholt-steel"]
    assert found("%") == []
