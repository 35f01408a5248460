"""Live entity timelines from streaming news.

import newsline

for timeline in newsline.build("articles.jsonl", entities=["Varnholt Steel"]):
    for event in timeline.events:
        print(event.date, event.summary)
"""

from newsline.batch import build
from newsline_models.errors import InputError, NewslineError
from newsline_models.records import Article, Entity, Event, Mention, Timeline, Update

__all__ = [
    "Article",
    "Entity",
    "Event",
    "InputError",
    "Mention",
    "NewslineError",
    "Timeline",
    "Update",
    "build",
]
