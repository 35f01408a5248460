"""The forms of a government body's name that are surely one body."""

from __future__ import annotations

from newsline_models.lexicon.wordlists import wordset

Words = tuple[str, ...]

US = ("united", "states")
COUNTRY_PREFIXES = (US, ("united", "kingdom"))
AGENCY_NOUNS = wordset(
    "administration agency authority board bureau centers commission department institutes "
    "office service"
)
# Many countries have a body with one of these names.
NATIONAL_BODIES = {
    ("congress",): "U.S. Congress",
    ("house",): "U.S. House of Representatives",
    ("house", "of", "representatives"): "U.S. House of Representatives",
    ("senate",): "U.S. Senate",
    ("supreme", "court"): "U.S. Supreme Court",
    ("treasury",): "Treasury Department",
}


def without_country(words: Words) -> Words:
    """The words after a leading "U.S." or "UK"."""
    return words[2:] if words[:2] in COUNTRY_PREFIXES and len(words) > 2 else words


def agency_words(words: Words) -> Words:
    """One form for an agency: "U.S. Department of the Interior" becomes "Interior Department"."""
    rest = words[2:]
    is_agency = len(rest) > 1 and not AGENCY_NOUNS.isdisjoint((rest[0], rest[-1]))
    if words[:2] == US and is_agency and rest[0] not in {"of", "and"}:
        words = rest
    if len(words) > 2 and words[0] in {"department", "ministry"} and words[1] in {"of", "for"}:
        subject = words[3:] if words[2] == "the" else words[2:]
        if subject and "of" not in subject:
            return (*subject, words[0])
    return words
