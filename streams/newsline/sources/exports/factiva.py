"""Finds the articles in a Factiva export, with field codes or without."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection

from newsline.sources.exports.lines import (
    ACCESSION,
    CODED,
    COPYRIGHT,
    SENTENCE_END,
    WORD_COUNT,
    Clipping,
    date_line,
    day_in,
)

MAX_HEAD_LINES = 12
CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: [A-Z]{2,4})?")
LANGUAGE = re.compile("English|French|German|Spanish|Italian|Portuguese|Dutch|Russian")
SOURCE_CODE = re.compile(r"[A-Z0-9]{1,10}")
CLASSIFICATION = re.compile(r"[a-z0-9]{2,12} ?: [A-Z0-9]|\w{2,12} : ")
BYLINE = re.compile(r"(?:By|BY|by) [A-Z]")
JOB = re.compile(r"\b(?:reporter|correspondent|editor|writer|staff)s?(?: in [\w ]{1,30})?$")
CONTENTS = re.compile(r"\.{4}|\d words\b|^Page \d+ of \d+|^(?:Table of )?Contents$|^Factiva$")
NAME_PARTICLES = frozenset({"and", "&", "in", "of", "de", "van", "von", "der", "-", "/"})
CONTENT_WORD = re.compile(r"[^\W\d]{4,}")
STEM = 4
# Codes that no paragraph starts with, unlike "IN" or "AN".
UNMISTAKABLE_CODES = frozenset({"TD", "IPC", "IPD", "RF"})
TAIL_CODES = frozenset({"ART", "CT", "CO", "IN", "NS", "RE", "PUB", "AN", "SE", "CLM"})
MAX_TAIL_WORDS = 8


def factiva_clippings(lines: list[str], headlines: Collection[str] = ()) -> list[Clipping]:
    """Returns nothing if the lines are not such an export. HTML marks its `headlines`."""
    return _coded_clippings(lines) or _plain_clippings(lines, headlines)


def _plain_clippings(lines: list[str], headlines: Collection[str]) -> list[Clipping]:
    """The order is section, headline, byline, word count, date, source, notes and story."""
    counts = [
        n
        for n, line in enumerate(lines[:-2])
        if WORD_COUNT.fullmatch(line) and date_line(lines[n + 1])
    ]
    if not counts:
        return []
    head = lines[counts[0] : counts[0] + MAX_HEAD_LINES]
    has_notes = any(map(LANGUAGE.fullmatch, head)) and any(map(COPYRIGHT.match, head))
    if not (headlines or has_notes or any(map(ACCESSION.fullmatch, lines))):
        return []
    clippings, above = [], lines[: counts[0]]
    for count, following in zip(counts, [*counts[1:], len(lines)], strict=True):
        rest = lines[count + 2 : following]
        rest = rest[1:] if rest and CLOCK.fullmatch(rest[0]) else rest
        source, story, below = " ".join(rest[:1]), *_story(rest[1:], following == len(lines))
        title = _headline(above, story, headlines)
        clippings.append(Clipping(title, source, day_in(lines[count + 1]), story))
        above = below
    return clippings


def _story(lines: list[str], is_last: bool) -> tuple[list[str], list[str]]:
    """Takes the lines after the source's name. Also returns those of the next article."""
    end = next((n for n, line in enumerate(lines) if ACCESSION.fullmatch(line)), None)
    if end is not None:
        story, below = lines[:end], lines[end + 1 :]
    elif is_last:
        story, below = (
            lines[: lines.index("Search Summary") if "Search Summary" in lines else None],
            [],
        )
    else:
        end = len(lines) - (2 if lines and BYLINE.match(lines[-1]) else 1)
        story, below = lines[:end], lines[end:]
    start = 0
    for n, line in enumerate(story[:MAX_HEAD_LINES]):
        if COPYRIGHT.match(line) or LANGUAGE.fullmatch(line) or SOURCE_CODE.fullmatch(line):
            start = n + 1
            if COPYRIGHT.match(line) and not any(map(COPYRIGHT.match, story[n + 1 : n + 2])):
                break
        elif len(line.split()) > MAX_TAIL_WORDS:
            break
    story = story[start:]
    # Subject codes are followed by a few more fields, such as the publisher.
    tail = range(max(len(story) - MAX_HEAD_LINES, 1), len(story))
    return story[: next((n for n in tail if CLASSIFICATION.match(story[n])), None)], below


def _headline(above: list[str], story: list[str], headlines: Collection[str]) -> str:
    """Nothing marks it off from a section above and an author below, but the story repeats it."""
    if marked := [line for line in above if " ".join(line.split()) in headlines]:
        return marked[-1]
    candidates: list[str] = []
    for line in reversed(above[-4:]):
        if CONTENTS.search(line):
            break
        if not BYLINE.match(line):
            candidates.append(line)
            if not _is_name(line):
                break
    stems = _stems(" ".join(story))
    return max(
        candidates,
        key=lambda line: (len(_stems(line) & stems) + 1.5 * (not _is_name(line)), len(line)),
        default=above[max(len(above) - 2, 0)] if above else "",
    )


def _is_name(line: str) -> bool:
    """Whether the line could name an author or a section."""
    words = line.split()
    return bool(JOB.search(line)) or all(one[0].isupper() or one in NAME_PARTICLES for one in words)


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in CONTENT_WORD.findall(text.lower())}


def _coded_clippings(lines: list[str]) -> list[Clipping]:
    codes = [found[1] if (found := CODED.match(line)) else "" for line in lines]
    starts = [
        n
        for n, code in enumerate(codes)
        if code == "HD" and _opens_head(codes[n + 1 : n + 2 * MAX_HEAD_LINES])
    ]
    ends = [*starts[1:], len(lines)]
    return [_coded(lines[start:end]) for start, end in zip(starts, ends, strict=False)]


def _opens_head(codes: list[str]) -> bool:
    codes = codes[: codes.index("HD")] if "HD" in codes else codes
    return "PD" in codes and not {"SN", "WC", "LP", "TD"}.isdisjoint(codes)


def _coded(lines: list[str]) -> Clipping:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    code = ""
    for line in lines:
        found = CODED.match(line)
        if found and _is_code(found, code, awaits_value=bool(code) and not fields[code]):
            code, line = found[1], line[found.end() :]
        if code == "AN" or ACCESSION.fullmatch(line):
            break
        if line:
            fields[code].append(line)
    title, source, dated = (" ".join(fields[code]) for code in ("HD", "SN", "PD"))
    return Clipping(title, source, day_in(dated) or dated, fields["LP"] + fields["TD"])


def _is_code(found: re.Match[str], current: str, *, awaits_value: bool) -> bool:
    """With only a space after it, a code may be a paragraph's first word in capitals."""
    code, value = found[1], found.string[found.end() :]
    if found[2] != " ":
        return not (awaits_value and current == "SC" and code != "LA")  # a source's own code
    if awaits_value:
        return False
    if current not in ("LP", "TD") or code in UNMISTAKABLE_CODES:
        return True
    is_terse = len(value.split()) <= MAX_TAIL_WORDS and not SENTENCE_END.search(value)
    is_tail = is_terse or code in ("NS", "PUB", "CO") or bool(CLASSIFICATION.match(value))
    return code in TAIL_CODES and is_tail
