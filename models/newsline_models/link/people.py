"""The forms of a person's name that are surely one person."""

from __future__ import annotations

from collections.abc import Iterator

from newsline_models.lexicon.names import written_words
from newsline_models.lexicon.people import (
    DOUBLE_NAMES,
    EAST_ASIAN_SURNAMES,
    GENERATIONS,
    GIVEN_NAMES,
    HONORIFICS,
    NICKNAMES,
)
from newsline_models.records import Referent


def without_honorific(name: str) -> str:
    first, _, rest = name.partition(" ")
    is_honorific = first.lower().rstrip(".") in HONORIFICS and " " not in rest
    return rest if rest and is_honorific else name


def is_addressed(person: Referent) -> bool:
    """Whether the article calls someone "Mr.", "Dr." or the like, and so surely means a person."""
    return any(without_honorific(form) != form for form in (person.name, *person.aliases))


def without_middle_names(name: str, aliases: tuple[str, ...] = ()) -> str:
    """A name with only its first given name: "Ida J. Marlow Jr." becomes "Ida Marlow Jr.".

    A middle word stays unless it is an initial or a common given name, or an alias leaves it out.
    It may be half of a surname, or of a given name, as in "Lee Kuan Yew".
    """
    parts = name.replace(",", " ").split()
    generation = [parts.pop()] if parts and _plain(parts[-1]) in GENERATIONS else []
    if not 2 < len(parts) < 6 or _is_initial(parts[0]) or _is_initial(parts[-1]):
        return name
    first, *middle, last = parts
    if _plain(first) in EAST_ASIAN_SURNAMES and not all(map(_is_initial, middle)):
        return name
    if f"{first} {last}" in aliases:
        middle = []
    is_western = _plain(first) not in DOUBLE_NAMES and _plain(last) not in EAST_ASIAN_SURNAMES
    while middle and (_is_initial(middle[0]) or (is_western and _plain(middle[0]) in GIVEN_NAMES)):
        del middle[0]
    return " ".join([first, *middle, last, *generation])


def nicknamed(name: str) -> Iterator[str]:
    """The name with each other form of its given name, such as "Bob Tarn" for "Robert Tarn"."""
    first, _, rest = name.partition(" ")
    return (f"{other} {rest}" for given, other in NICKNAMES if rest and given == first.lower())


def _plain(part: str) -> str:
    return "-".join(written_words(part))


def _is_initial(part: str) -> bool:
    letters = part.replace(".", "")
    return letters.isupper() and (len(letters) == 1 or (len(letters) < 4 and "." in part))
