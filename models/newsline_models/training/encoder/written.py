"""Reads the model-written practice articles, whose labels stand in their text.

`##` starts a story and `# DATE` an article, whose first line is its headline. `[2 bought]` marks a
trigger of the story's second event, and a line that starts with `> 2` describes that event:

    > NUMBER[* if leading] TYPE STATUS DATE | ACTOR; ACTOR | TARGET

The texts name no firm or person. `{A}` to `{E}` stand for firms, `{P}` to `{R}` for people, and
`{p}` to `{r}` for their surnames.
"""

from __future__ import annotations

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

import msgspec

from newsline_models.models import KNOWN_NAMES_FILE, Models
from newsline_models.records import Article, Field, TextOffset
from newsline_models.training.encoder.labels import LABELS, LabelledEvent, Labels

FOLDER = LABELS.with_name("written")
FIRMS, PEOPLE = "ABCDE", "PQR"
TRIGGER = re.compile(r"\[(\d+) (\S+?)\]")


def read_written(models: Models) -> Iterator[tuple[Article, Labels]]:
    """Each story gets other well-known names, so that no name comes to stand for an event."""
    firms, people = _names(models)
    for path in sorted(FOLDER.glob("*.txt")):
        random = Random(path.stem)
        _, *stories = re.split(r"(?m)^##$", path.read_text(encoding="utf-8"))
        for number, story in enumerate(stories):
            names = dict(zip(FIRMS, random.sample(firms, len(FIRMS)), strict=True))
            for letter, name in zip(PEOPLE, random.sample(people, len(PEOPLE)), strict=True):
                names |= {letter: name, letter.lower(): name.split()[-1]}
            _, *articles = re.split(r"(?m)^# ", story.format_map(names))
            for own, article in enumerate(articles):
                yield _labelled(article, f"{path.stem}-{number}", own)


def _names(models: Models) -> tuple[list[str], list[str]]:
    _, *lines = models.load(KNOWN_NAMES_FILE, bytes.decode).splitlines()
    rows = list(csv.DictReader(lines))
    short = [row for row in rows if len(row["name"].split()) <= 2]
    return (
        [row["name"] for row in short if row["tickers"] and row["kind"] == "organisation"],
        [row["name"] for row in short if " " in row["name"] and row["kind"] == "person"],
    )


def _labelled(source: str, story: str, number: int) -> tuple[Article, Labels]:
    published, headline, *lines = filter(str.strip, source.splitlines())
    mentions: dict[str, list[TextOffset]] = defaultdict(list)
    title = _unmarked(headline, "title", mentions)
    text = _unmarked("\n".join(one for one in lines if one[0] != ">"), "text", mentions)
    article = Article(id=f"{story}-{number}", published=published, title=title, text=text)
    events = [_event(line, story, mentions) for line in lines if line[0] == ">"]
    return article, Labels(article.id, len(text), events)


def _unmarked(marked: str, field: Field, mentions: dict[str, list[TextOffset]]) -> str:
    text, *rest = TRIGGER.split(marked)
    for number, word, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        mentions[number].append((field, len(text)))
        text += word + after
    return text


def _event(line: str, story: str, mentions: Mapping[str, Sequence[TextOffset]]) -> LabelledEvent:
    head, *parties = line.split("|")
    _, starred, type_, status, date = head.split()
    number = starred.removesuffix("*")
    actors, targets = ([name.strip() for name in one.split(";") if name.strip()] for one in parties)
    fields = {
        "id": f"{story}-{number}",
        "type": type_,
        "status": status,
        "date": date,
        "leading": number != starred,
        "mentions": mentions[number],
        "actors": actors,
        "targets": targets,
    }
    return msgspec.convert(fields, LabelledEvent)
