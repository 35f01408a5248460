"""Reads ECB+ (Cybulska and Vossen, 2014), where each topic has two similar news stories."""

from __future__ import annotations

import csv
from collections import defaultdict
from pathlib import Path

from newsline_models.corpora.cat import CatFile, CatText
from newsline_models.errors import InputError

TEST_TOPICS = frozenset({2, 5, 12, 18, 21, 23, 34, 35})
# Unchecked sentences are read only as context, and only from the start of an article.
OPENING_SENTENCES = 4


def read_topics(folder: Path, *, test: bool) -> dict[int, list[CatText]]:
    """Returns the test or the training topics, with only the checked sentences' mentions."""
    checked: dict[tuple[int, str], set[int]] = defaultdict(set)
    try:
        with (folder / "checked_sentences.csv").open(newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                checked[int(row["Topic"]), row["File"]].add(int(row["Sentence Number"]))
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"{folder}: cannot read checked_sentences.csv: {error}") from error
    topics = defaultdict(list)
    for (topic, name), numbers in sorted(checked.items()):
        if (topic in TEST_TOPICS) == test:
            topics[topic].append(_read(folder / str(topic) / f"{topic}_{name}.xml", numbers))
    return dict(topics)


def story_of(text: CatText) -> str:
    """Returns which of its topic's two stories (subtopics) an article covers."""
    return "ecbplus" if text.article.id.endswith("ecbplus") else "ecb"


def _read(path: Path, checked: set[int]) -> CatText:
    file = CatFile(path)
    # Articles taken from the web start with their URL, followed by their headline.
    is_from_web = next(iter(file.sentences[0].values()), "").startswith(("http", "www"))
    title = [1] if is_from_web else []
    opening = range(2 * is_from_web, OPENING_SENTENCES)
    text = sorted({*opening, *checked} - set(title))
    return file.text({"title": title, "text": text}, marked=checked, complete=checked)
