import json
import runpy
from pathlib import Path

import jsonschema_rs
import msgspec

from newsline.store.timelines import snapshot
from streams.stories import closure, story

FOLDER = Path(__file__).parents[2] / "schemas"


def test_the_published_schemas_are_those_of_the_records():
    published = {path.name: path.read_text() for path in FOLDER.glob("*.json")}
    current = runpy.run_path(FOLDER / "generate.py")["schemas"]()
    assert published == current, "out of date: run `.venv/bin/python schemas/generate.py`"


def test_real_records_pass_their_schemas_and_damaged_ones_fail(conveyor, store):
    articles = [closure("a2"), closure("a1"), story("a3", "Boeing sued Intel.", published=None)]
    for article in articles:
        conveyor.feed(article)
    assert any(update.replaced for update in conveyor.updates)
    timelines = [snapshot(store, "boeing"), *conveyor.built(*articles)]
    records = {
        "article": articles,
        "timeline": timelines,
        "event": timelines[0].events,
        "update": conveyor.updates,
    }
    for name, found in records.items():
        schema = json.loads((FOLDER / f"{name}.schema.json").read_text())
        validator = jsonschema_rs.validator_for(schema)
        for record in json.loads(msgspec.json.encode(found)):
            validator.validate(record | {"added_by_a_later_release": 1})
            assert not validator.is_valid(record | {"id": 1, "entity": 1})
