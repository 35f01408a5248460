"""Writes the JSON Schemas of the public records into this folder: python schemas/generate.py"""

import json
from pathlib import Path

import msgspec

from newsline import Article, Brief, Event, Timeline, Update

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schemas() -> dict[str, str]:
    """Returns each file's content by name. Every schema is self-contained."""
    files = {}
    for kind in (Article, Brief, Event, Timeline, Update):
        schema = {"$schema": DIALECT, **msgspec.json.schema(kind)}
        files[f"{kind.__name__.lower()}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    return files


if __name__ == "__main__":
    for name, content in schemas().items():
        Path(__file__).with_name(name).write_text(content)
