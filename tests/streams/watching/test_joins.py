import pytest
from typer.testing import CliRunner

from newsline import AnnotatedEvent, Annotation, Entity, Participant
from newsline.cli import app
from newsline.delivery.lookup import find_excerpt
from newsline.delivery.selection import Selection
from newsline.store.entities import known_entities
from newsline.store.watchlist import read_watchlist
from newsline.watching.edits import Draft
from newsline.watching.joins import entity_to_join, join, probable_joins, still_open
from newsline_models.annotate import PluginAnnotator
from newsline_models.link import Watch
from newsline_models.records import Referent
from streams.constructed import event, put_timeline
from streams.conveyor import Conveyor, guard_of
from streams.serving import serving
from streams.stories import story

BOARD = Entity(id="tarn-water-quality-board", name="Tarn Water Quality Board", kind="organisation")
SHORT = Entity(id="twqb", name="TWQB", kind="organisation")


class Meetings:
    """An article's title names the organisation that met."""

    version = "1"

    def annotate(self, article):
        name = article.title
        met = AnnotatedEvent(
            **{"field": "text", "start": 3, "end": 6, "text": "met", "date": article.id},
            participants=(Participant(role="agent", text=name, name=name),),
            summary=f"[{name}] met",
        )
        referents = (Referent(name=name, kind="organisation"),)
        return Annotation(article=article.id, events=(met,), referents=referents)


def test_an_accepted_join_moves_the_events_and_is_not_suggested_again(store):
    conveyor = Conveyor(store, None)
    annotator = PluginAnnotator("meetings", Meetings())
    annotator.version = conveyor.method.annotator.version
    conveyor.use(conveyor.method, annotator.annotate)
    conveyor.feed(
        story("2019", "It met.", title=BOARD.name), story("2024", "It met.", title="TWQB")
    )
    suggested = probable_joins(known_entities(store))
    assert [(one.entity.id, one.alias.id) for one in suggested] == [(BOARD.id, "twqb")]
    entity, alias = (entity_to_join(store, id_) for id_ in (BOARD.id, "twqb"))
    conveyor.watch(lambda draft: join(draft, entity, alias))
    assert still_open(store, suggested) == []
    conveyor.drain()
    assert [one.id for one in known_entities(store)] == [BOARD.id]
    assert [one.date for one in find_excerpt(store, "twqb", Selection()).timeline.events] == [
        "2019",
        "2024",
    ]


def test_two_watched_names_become_one_and_watch_only_stays_on():
    draft = Draft([Watch(BOARD.name), Watch("TWQB", ("The Tarn regulator",))], only=True)
    join(draft, BOARD, SHORT)
    assert (draft.watches, draft.only) == (
        (Watch(BOARD.name, ("TWQB", "The Tarn regulator")),),
        True,
    )


def test_a_join_keeps_the_id_and_leaves_out_a_bare_surname():
    person = Entity(id="ilse-varnholt", name="Ilse M. Varnholt")
    other = Entity(id="ilsa-varnholt", name="Ilsa Varnholt", aliases=("Varnholt",))
    assert join(Draft(), person, other) == Watch("Ilse Varnholt", ("Ilsa Varnholt",))


def test_joining_a_person_does_not_take_the_name_of_a_firm():
    surname = Entity(id="ford-person", name="Ford")
    assert join(Draft(), Entity(id="ilse-ford", name="Ilse Ford"), surname).aliases == (
        "ford-person",
    )


@pytest.fixture
def _two_timelines(store):
    guard_of(store).take_over()
    put_timeline(store, BOARD, event("a"), event("b"))
    put_timeline(store, SHORT, event("c"))


@pytest.mark.usefixtures("_two_timelines")
def test_the_listed_command_accepts_a_suggestion(store, redis_address, kafka_address):
    env = {"NEWSLINE_REDIS": redis_address, "NEWSLINE_KAFKA": kafka_address}
    listing = ["watch", "suggestions", "--namespace", store.keys.namespace]
    heading, _, command = CliRunner().invoke(app, listing, env=env).stdout.strip().splitlines()
    assert heading == "TWQB (1 event) may be Tarn Water Quality Board (2 events)"
    for _ in range(2):
        assert CliRunner().invoke(app, command.split()[1:], env=env).exit_code == 0
        assert read_watchlist(store).watches == (Watch(BOARD.name, ("TWQB",)),)
    assert CliRunner().invoke(app, listing, env=env).stdout == ""


@pytest.mark.usefixtures("_two_timelines")
def test_routes_list_and_accept_suggestions(store, kafka_address):
    with serving(store, kafka_address) as api:
        totals = [
            api.get(f"/v1/joins?entity={one}").json()["total"] for one in ("", "TWQB", "Orsk")
        ]
        assert totals == [1, 1, 0]
        assert api.post("/v1/joins", json={"entity": BOARD.id, "alias": "Orsk"}).status_code == 422
        watched = api.post("/v1/joins", json={"entity": BOARD.id, "alias": "twqb"}).json()
        assert (watched["id"], watched["aliases"]) == (BOARD.id, ["TWQB"])
        assert api.get("/v1/joins").json() == {"joins": [], "total": 0}
