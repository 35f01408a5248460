"""Names as keys: what differs only in case, accents, legal suffix or possessive is one name."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from newsline_models.lexicon.legal_forms import without_legal_form
from newsline_models.lexicon.wordlists import wordset

LEGAL_SUFFIXES = wordset(
    "ab ag asa bhd bv co company corp corporation gmbh inc incorporated kg limited llc llp lp ltd "
    "nv oyj plc pte pty sa sas se spa"
)
SPELLED_OUT = {"us": ("united", "states"), "uk": ("united", "kingdom")}
CONNECTORS = wordset("and da de del della der di du for la le of the van von")
POSSESSIVE = re.compile(r"\s*['’]s\b")
DOTTED = re.compile(r"\b(\w)\.(?=\w\b)")
PLAIN_WORDS = re.compile(r"[a-z\d ]*")
PIECE = re.compile(r"[^\W_]+\+*")
# Letters that Unicode does not take apart into a base letter and an accent.
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def written_words(name: str) -> list[str]:
    """All the words of a name, in lower case and without accents, dots or possessives."""
    plain = name.lower()
    if PLAIN_WORDS.fullmatch(plain) and name.isascii():
        return plain.split()
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
        plain = "".join(c for c in letters if not unicodedata.combining(c)).translate(UNACCENTED)
    plain = re.sub("['’]", "", DOTTED.sub(r"\1", POSSESSIVE.sub("", plain)))
    return PIECE.findall(plain.replace("&", " and "))


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """The words that identify a name."""
    words = [word for piece in written_words(name) for word in SPELLED_OUT.get(piece, (piece,))]
    while len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and (words[-1] in LEGAL_SUFFIXES or words[-1] == "and"):
        del words[-1]
    return tuple(words)


def entity_id(name: str) -> str:
    """A name's id, such as `varnholt-steel`. It is empty if the name has no letter or digit.

    Watchlists and webhooks are stored under these ids, so a name's id must never change.
    """
    return "-".join(name_words(name))


@lru_cache(maxsize=20_000)
def id_words(name: str) -> tuple[str, ...]:
    """The words from which the resolver makes an id.

    Unlike `name_words`, this drops the legal forms of all major jurisdictions, and leaves a final
    "US" or "UK" as it is, as in "Toys R Us".
    """
    words = written_words(without_legal_form(name))
    while len(words) > 1 and words[0] == "the":
        del words[0]
    last = [words.pop()] if len(words) > 1 else []
    return (*(word for piece in words for word in SPELLED_OUT.get(piece, (piece,))), *last)


def has_digit(word: str) -> bool:
    return any(character.isdigit() for character in word)


def acronyms(name: str) -> set[str]:
    """The initials that may stand for a name, with or without its small words and suffix."""
    words = name_words(name)
    if len(words) < 2:
        return set()
    main = "".join(word[0] for word in words if word not in CONNECTORS)
    suffix = name.split()[-1].lower().rstrip(".")
    with_suffix = main + suffix[0] if suffix in LEGAL_SUFFIXES else main
    return {main, with_suffix, "".join(word[0] for word in words)}


def abbreviates(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Whether the one has initials for some of the other's words, as "B&Q 40" would."""
    return len(short) == len(full) > 2 and all(
        part in (word, word[0]) for part, word in zip(short, full, strict=True)
    )


def is_within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    """Whether all words of `part` occur in `whole`, in order."""
    remaining = iter(whole)
    return all(word in remaining for word in part)
