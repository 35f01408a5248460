"""Finds names that the parser would take for numbers, lists or ordinary words.

Examples are "3M", "Dunmore, Pike & Vale", and "Block" in "Block cut 900 jobs".
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from newsline_models.annotate.english.parsing.famous import famous
from newsline_models.annotate.english.parsing.headlines import SMALL_WORDS, is_plain
from newsline_models.lexicon.names import entity_id
from newsline_models.lexicon.wordlists import wordset
from newsline_models.models import Models

Range = tuple[int, int]

CLAUSE_START = r"(?:^|(?<=[.!?:] )|(?<=[.!?][\"”] ))"
OPENING_WORD = re.compile(rf"{CLAUSE_START}[A-Z][a-z]{{1,15}}(?= [a-z]|['’]s )")
SINGLE_LETTER = re.compile(r"(?:^|(?<=[a-z.,:] ))[B-HJ-Z](?= [a-z])")
WITH_DIGIT = re.compile(
    r"(?<![\w$£€¥#.,/:-])\d{1,4}(?:-\d{3})?(?:-(?=[A-Z]))?([A-Za-z][A-Za-z\d]{0,20})\b"
)
NEXT_CAPITALISED = re.compile(r" [A-Z][a-z]+")
NUMBERED = re.compile(r"\b\d{1,2}(?:st|nd|rd|th)(?: [A-Z][a-z]+){2}")  # "21st Century Fox"
WITH_PRONOUN = re.compile(r"\b[A-Z][a-z]{1,15} ?[\"“‘']?R[\"”’']? ?Us\b")  # "Toys R Us"
PART = r"[A-Z][\w'’-]{1,20}"
PARTNERS = re.compile(
    rf"(?<![\w&.-])((?:{PART} )?{PART}), (?:{PART}, ){{0,2}}"
    rf"({PART},? (?:& (?:Co\.(?= [a-z]|,)|{PART}(?<!['’]s))|and {PART}(?= LLP)"
    r"|and Co(?:\.(?= [a-z]|,)|\b)))"
)
LIST_GOES_ON = re.compile(r"(?:,|,? and|,? or)? (?!Inc|LL|Ltd|Co|Group|Partners)[A-Z]")
INCORPORATED = re.compile(
    r"(?<![\w-])([A-Z\d][\w-]{0,20}),? (?:Inc|Corp|Co|Ltd|LLC|[Pp]lc|PLC|AG|SA|NV|Group|Holdings)\b"
)
FOLLOWING = re.compile(
    r"(?: (?:also|now|then|later|still|just|today|yesterday|[a-z]{3,12}ly"
    r"|on [A-Z][a-z]{2,5}day|last [a-z]{4,5})\b){0,2} ([a-z]+)(?: (\S+))?"
)
FINITE = wordset(
    "became began bought broke brought built can chose could cut did does drew fell found gave got "
    "grew had has held hit is kept laid led left lost made may met might must paid put quit ran "
    "rose said sank says saw sent set shed should shut slid sold sought spent split spun struck "
    "swung took told was went will withdrew won would wrote"
)
OBJECT_OPENERS = wordset("a an its off out the to up")
UNITS = wordset(
    "am bn bps cm day days ft gb gbps ghz hz inch k kbps kg km kwh m mah mb mbps mhz min mln mm "
    "month mph nd nm pc pm point rd s series st star th week x year years"
)
# These often open a sentence that has its subject after the verb, or no name at all.
NEVER_ALONE = wordset("next total")
BEFORE_COMMA = SMALL_WORDS | wordset(
    "according also although before despite during earlier however instead last later like "
    "meanwhile since though today under unlike while yesterday"
)
CALENDAR = re.compile(
    r"[A-Z][a-z]{2,5}day|(?:Jan|Febr)uary|March|April|May|June|July|August|[A-Z][a-z]{2,5}ber"
)


class OddNames:
    """Finds odd names in the blocks of one article. `article` is the text of all of them."""

    def __init__(self, article: str, models: Models) -> None:
        self._article = article
        self._models = models

    def find(self, text: str) -> Iterator[Range]:
        for match in OPENING_WORD.finditer(text):
            if self._is_plain_firm(match[0]) and self._acts(text, match.end()):
                yield match.span()
        for match in SINGLE_LETTER.finditer(text):
            if self._is_firm(match[0]) and self._is_lone_subject(text, *match.span()):
                yield match.span()
        yield from (m.span() for m in WITH_DIGIT.finditer(text) if self._is_digit_name(m))
        yield from (m.span() for m in NUMBERED.finditer(text) if famous(m[0], self._models))
        yield from (match.span() for match in WITH_PRONOUN.finditer(text))
        if "&" in text or " and Co" in text or " LLP" in text:
            yield from self._partnerships(text)

    def _partnerships(self, text: str) -> Iterator[Range]:
        """In "On Monday, Dunmore, Pike & Vale", the name starts inside a rejected match."""
        start = 0
        while match := PARTNERS.search(text, start):
            start = match.end(1)
            if self._is_one_firm(match):
                yield match.span()
                start = match.end()

    @cached_property
    def _incorporated(self) -> set[str]:
        return set(INCORPORATED.findall(self._article))

    def _is_firm(self, word: str) -> bool:
        known = famous(word, self._models)
        return word in self._incorporated or (known is not None and known.kind == "organisation")

    def _is_plain_firm(self, word: str) -> bool:
        if word.lower() in SMALL_WORDS or not is_plain(word, self._models.lexicon):
            return False
        return word in self._incorporated if word.lower() in NEVER_ALONE else self._is_firm(word)

    def _acts(self, text: str, end: int) -> bool:
        """Whether a finite verb follows. "Target cuts 900 jobs" has one; "Apple prices" has not."""
        following = FOLLOWING.match(text, end)
        if following is None:
            return False
        word, after, verbs = following[1], following[2] or "", self._models.lexicon.verbs
        if word in FINITE or (word == "to" and after in verbs):
            return True
        if word.endswith("ed"):
            return any(stem in verbs for stem in (word[:-1], word[:-2], word[:-3], word[:-3] + "y"))
        if not word.endswith("s") or not any(stem in verbs for stem in (word[:-1], word[:-2])):
            return False
        is_noun_too = word[:-1] in self._models.lexicon.nouns
        return not is_noun_too or after in OBJECT_OPENERS or not after[:1].islower()

    def _is_lone_subject(self, text: str, start: int, end: int) -> bool:
        before = text[max(0, start - 30) : start].split()[-1:]
        opens = not before or before[0].islower() or not before[0][-1].isalpha()
        return opens and self._acts(text, end)

    def _is_digit_name(self, match: re.Match[str]) -> bool:
        name, letters, text = match[0], match[1], match.string
        if name in self._incorporated and letters.lower() not in UNITS - {"m", "x"}:
            return True
        if len(letters) > 2 and letters.lower() not in UNITS:
            is_worded = letters[0].isupper() and letters[1].islower()
            if "-" in name and not self._is_firm(name):  # "4-Door" describes the next word
                return is_worded and self._acts(text, match.end())
            return is_worded or self._is_firm(name) or self._acts(text, match.end())
        if self._is_firm(name):  # "3M" is a count in "3M users"
            after = text[match.end() : match.end() + 20].split(" ")[:2]
            counts = not after[0] and after[-1].islower() and after[-1] not in SMALL_WORDS
            return name.isupper() and (
                not counts or after[-1] in {"shares", "stock"} or self._acts(text, match.end())
            )
        opens = match.start() == 0 or text[match.start() - 2 : match.start()] in {". ", ", "}
        if letters == "x" and (rest := NEXT_CAPITALISED.match(text, match.end())):
            return opens and self._acts(text, rest.end())  # "10x Genomics sued"
        is_known = letters.lower() in UNITS or letters in {"D", "G", "Q", "H"}
        return opens and not is_known and self._acts(text, match.end())

    def _is_one_firm(self, match: re.Match[str]) -> bool:
        """Tells a partnership from "In Oslo, Pike & Vale" and "Norvia, Pike & Vale and Orbix"."""
        text, first, models = match.string, match[1], self._models
        if famous(match[0], models):
            return True
        if famous(first, models) or famous(match[2], models) or CALENDAR.search(first):
            return False
        clause = re.split(r"[.!?] ", text[max(0, match.start() - 80) : match.end(1)])[-1]
        opener = clause.split()[0].lower()
        ends_opening = "," not in clause and (opener in BEFORE_COMMA - {"a", "an", "the"})
        if ends_opening or (opener.endswith(("ly", "ing")) and clause == first):
            return False
        in_list = LIST_GOES_ON.match(text, match.end()) or re.search(rf"{PART}, {first}$", clause)
        return not (in_list and not CALENDAR.search(clause)) and (
            entity_id(first) not in models.lexicon.places or match[0].endswith(("Co", "Co."))
        )
