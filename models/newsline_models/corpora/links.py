"""Reads the participants and dates that MEANTIME and the Event StoryLine Corpus give to events."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from newsline_models.corpora.cat import CatFile, CatText, GoldMention
from newsline_models.corpora.ecbplus import TEST_TOPICS
from newsline_models.corpora.meantime import COMPLETE_SENTENCES
from newsline_models.errors import InputError
from newsline_models.records import Article

CORE_ROLES = {"Arg0", "Arg1"}
# The relations that put an event, or its start, at a time.
AT_TIME = {"BEGINS", "BEGUN_BY", "BEGUN_ON", "CONTAINS", "INCLUDES", "IS_INCLUDED", "SIMULTANEOUS"}
CALENDAR_DATE = re.compile(r"\d{4}(-\d\d){0,2}(?=$|T)")


@dataclass(frozen=True)
class LinkedEvent:
    """A gold event, with the mentions of its agents and patients, and its date if it has one."""

    mention: GoldMention
    participants: list[GoldMention]
    date: str | None


@dataclass(frozen=True)
class LinkedText:
    article: Article
    events: list[LinkedEvent]


def read_meantime_links(folder: Path) -> Iterator[LinkedText]:
    for path in _files(folder, "*.xml"):
        file = CatFile(path)
        text = file.text(
            {"title": [0], "text": COMPLETE_SENTENCES[1:]}, marked=COMPLETE_SENTENCES, complete=()
        )
        yield _linked(file, text)


def read_storyline_links(folder: Path) -> Iterator[LinkedText]:
    """Yields the training topics' articles. Sentence 0 is a URL and sentence 1 the headline."""
    for path in _files(folder, "*/*.xml"):
        if int(path.parent.name) not in TEST_TOPICS:
            file = CatFile(path)
            body = [number for number in file.sentences if number > 1]
            yield _linked(file, file.text({"title": [1], "text": body}, marked=body, complete=()))


def _files(folder: Path, pattern: str) -> list[Path]:
    if not (paths := sorted(folder.glob(pattern))):
        raise InputError(f"{folder}: the folder has no CAT XML files")
    return paths


def _linked(file: CatFile, text: CatText) -> LinkedText:
    mentions = {id_: GoldMention(spans, id_) for id_, spans in text.spans.items()}
    events = list(filter(file.is_event, mentions))
    dates, published = {}, None
    for id_, markable in file.markables.items():
        if value := CALENDAR_DATE.match(markable.get("value", "")):
            dates[id_] = value.group()
            if (
                markable.get("DCT") == "TRUE"
                or markable.get("functionInDocument") == "CREATION_TIME"
            ):
                published = _day(value.group()) or published
    participants, times = defaultdict(list), defaultdict(list)
    for relation in file.relations:
        ends = [end.get("m_id", "") for end in relation]
        if relation.get("sem_role") in CORE_ROLES and ends[-1] in mentions:
            participants[ends[0]].append(mentions[ends[-1]])
        elif relation.get("relType", relation.get("reltype")) in AT_TIME and len(ends) == 2:
            times[ends[0]].append(ends[1])
            times[ends[1]].append(ends[0])

    def date_of(event: str) -> str | None:
        """Returns the event's own date, or else that of a simultaneous event."""
        near = times[event] + [
            far for other in times[event] if other in events for far in times[other]
        ]
        return next((dates[id_] for id_ in near if id_ in dates), None)

    linked = [LinkedEvent(mentions[id_], participants[id_], date_of(id_)) for id_ in events]
    return LinkedText(replace(text.article, published=published), linked)


def _day(value: str) -> str | None:
    try:
        return date.fromisoformat(value).isoformat()
    except ValueError:
        return None
