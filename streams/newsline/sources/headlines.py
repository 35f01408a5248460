"""Repairs headlines that an aggregator has changed."""

from __future__ import annotations

import re

from newsline.sources.fields import fold

SEPARATOR = re.compile(r"\s(?:[-–—|]|::)\s")
# GDELT puts spaces around punctuation, which would turn $1.2 billion into 2 billion.
SPACED_NUMBER = re.compile(r"(?<=\d) (\.) (?=\d)|(?<=\d) (,) (?=\d{3}\b)")
SPACED_INITIAL = re.compile(r"\b([A-Z]) \. (?=[A-Z] \.)")
SPACED_MARK = re.compile(r" (?=[.,:;!?%)](?: |$))|(?<=[($]) ")


def without_publisher(title: str, publisher: str) -> str:
    """Drops the " - Harbour Post" that would otherwise become part of a name."""
    if wanted := _plain_name(publisher):
        while cuts := [
            m for m in SEPARATOR.finditer(title) if _plain_name(title[m.end() :]) == wanted
        ]:
            if not title[: cuts[0].start()].strip():
                break
            title = title[: cuts[0].start()].rstrip()
    return title


def last_part(title: str) -> tuple[str, str]:
    """Returns what stands before and after the last separator."""
    cuts = list(SEPARATOR.finditer(title))
    return (title[: cuts[-1].start()], title[cuts[-1].end() :]) if cuts else (title, "")


def without_spacing(title: str) -> str:
    title = SPACED_NUMBER.sub(lambda mark: mark[1] or mark[2], title)
    return SPACED_MARK.sub("", SPACED_INITIAL.sub(r"\1.", title))


def _plain_name(publisher: str) -> str:
    """Makes "The Harbour Post" and "www.harbourpost.com" equal."""
    name = re.sub(r"^(?:www\.|the\b)|(?:\.[a-z]{2,7}){1,2}$", "", publisher.strip().lower())
    return fold(name)
