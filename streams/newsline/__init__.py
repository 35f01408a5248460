"""Live entity timelines from streaming news.

import newsline

for timeline in newsline.build("articles.jsonl", entities=["Varnholt Steel"]):
    for event in timeline.events:
        print(event.date, event.summary)
"""

from typing import TYPE_CHECKING

from newsline.batch import build
from newsline_models.errors import InputError, NewslineError
from newsline_models.records import Article, Entity, Event, Mention, Timeline, Update

if TYPE_CHECKING:
    from newsline.client import Client
else:

    def __getattr__(name: str) -> object:
        """The client brings httpx, which nothing else here should wait for."""
        if name != "Client":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from newsline.client import Client

        return Client


__all__ = [
    "Article",
    "Client",
    "Entity",
    "Event",
    "InputError",
    "Mention",
    "NewslineError",
    "Timeline",
    "Update",
    "build",
]
