"""Live entity timelines from streaming news.

import newsline

for timeline in newsline.build("articles.jsonl", entities=["Varnholt Steel"]):
    for event in timeline.events:
        print(event.date, event.summary)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from newsline_models.errors import InputError, NewslineError
from newsline_models.models import Models
from newsline_models.records import (
    Amount,
    AnnotatedEvent,
    Annotation,
    Article,
    Brief,
    BriefEvent,
    Correction,
    EditedField,
    Entity,
    Event,
    Mention,
    Participant,
    Party,
    Timeline,
    Update,
)

if TYPE_CHECKING:
    from newsline.client import Client
    from newsline.delivery.exports.table import table
    from newsline.offline.batch import annotate, build
    from newsline.offline.briefing import brief
else:
    # Every command imports this package, and most need neither the file readers nor httpx.
    _ON_FIRST_USE = {
        "annotate": "newsline.offline.batch",
        "build": "newsline.offline.batch",
        "brief": "newsline.offline.briefing",
        "table": "newsline.delivery.exports.table",
        "Client": "newsline.client",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name]), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Amount",
    "AnnotatedEvent",
    "Annotation",
    "Article",
    "Brief",
    "BriefEvent",
    "Client",
    "Correction",
    "EditedField",
    "Entity",
    "Event",
    "InputError",
    "Mention",
    "Models",
    "NewslineError",
    "Participant",
    "Party",
    "Timeline",
    "Update",
    "annotate",
    "brief",
    "build",
    "table",
]
