import json
import re

from newsline import Entity, Event, Timeline, Update
from newsline.delivery.search import suggestion
from newsline.delivery.terminal import json_line
from newsline.delivery.text import UpdateText, timeline_text

HOSTILE = "Acme\x1b]0;title\x07 \x9b2J\r\nwon\u202e"


def event(id_="e1", date="2025-03-07", summary="Acme closed its mill", **fields):
    fixed = {"date_basis": "stated", "trigger": "", "mention_count": 1, "salience": 1}
    chosen = {"status": "happened", "reports": 1, **fields}
    return Event(id=id_, date=date, summary=summary, mentions=(), **fixed, **chosen)


def update(*upserts, removes=(), replaced=None):
    place = {"entity": "acme", "cursor": "1-1", "previous": None}
    return Update(**place, upserts=upserts, removes=removes, replaced=replaced or {})


def plain(text):
    return re.sub(r"\x1b\[\d+m", "", text).split("\n")


def timeline(*events, name="Acme"):
    return Timeline(entity=Entity(id="acme", name=name), events=events)


def test_a_timeline_shows_date_summary_and_sources():
    events = event(reports=2), event(date=None, summary="Acme will sell", status="planned")
    assert plain(timeline_text(timeline(*events))) == [
        "Acme  2 events",
        "  2025-03-07  Acme closed its mill (2 sources)",
        "  undated     Acme will sell (planned, 1 source)",
    ]


def test_on_a_terminal_lines_wrap_and_each_date_is_shown_once():
    assert plain(timeline_text(timeline(event(), event(summary="Acme won")), width=33))[1:] == [
        "  2025-03-07  Acme closed its",
        "              mill (1 source)",
        "              Acme won (1 source)",
    ]


def test_updates_tell_new_changed_and_removed_events_apart():
    show = UpdateText()
    updates = [
        update(event()),
        update(event("e2", reports=2), removes=("e1",), replaced={"e1": "e2"}),
        update(event("e3", "2025-03-08"), removes=("e2", "e0"), replaced={"e2": "e3"}),
    ]
    assert [plain(show(one, "Acme"))[1:] for one in updates] == [
        ["+ 2025-03-07  Acme closed its mill (1 source)"],
        ["~ 2025-03-07  Acme closed its mill (2 sources)"],
        [
            "- 2025-03-07  Acme closed its mill (2 sources)",
            "- 1 earlier event removed",
            "~ 2025-03-08  Acme closed its mill (1 source)",
        ],
    ]


def test_control_characters_never_reach_the_terminal():
    hostile = event(summary=HOSTILE)
    lines = plain(timeline_text(timeline(hostile, name=HOSTILE)))
    lines += plain(UpdateText()(update(hostile), HOSTILE))
    lines.append(json_line(HOSTILE).decode().removesuffix("\n"))
    assert len(lines) == 5
    assert all(line.isprintable() for line in lines)
    assert json.loads(lines[-1]) == HOSTILE


def test_suggestions_cover_partial_misspelt_and_longer_names():
    names = {"varnholt-steel": "Varnholt Steel", "boeing": "Boeing"}
    assert suggestion("varnholt", names) == " Close matches: Varnholt Steel."
    assert suggestion("Boieng", names) == " Close matches: Boeing."
    assert suggestion("Boeing Commercial Airplanes", names) == " Close matches: Boeing."
    assert suggestion("Zebra", names) == ""
