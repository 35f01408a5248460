"""Helps spaCy parse headlines, which capitalise ordinary words and have noun-like verbs."""

from __future__ import annotations

import re

from newsline_models.annotate.english.parsing.document import Sentence, Word
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.wordlists import wordset
from newsline_models.lexicon.wordnet import ENDINGS, Lexicon

LETTERS = re.compile(r"[^\W\d_]+")
INSIDE_SENTENCE = re.compile(r"(?:(?<=[\w,'’] )|(?<=\w-))[^\W\d_]+")
# Finds full names such as "Bill Marsh". A first name may also be an ordinary word, and may appear
# only at the start of a sentence, where its capital proves nothing.
NAME_PAIR = re.compile(r"\b([A-Z][a-z]+) (?=([A-Z][a-z]+))")
SMALL_WORDS = wordset(
    "a after against amid an and are as at be but by for from has have her his how if in into is "
    "its not of off on or over than that the their to up was what when why will with"
)
SEARCHED_CHARACTERS = 5000


def sentence_case(title: str, text: str, lexicon: Lexicon) -> str:
    """Converts a title-case or upper-case headline to sentence case, keeping its length.

    The article's text shows which words are names and keep their capitals.
    """
    words = [word for word in LETTERS.findall(title) if len(word) > 3]
    if len(words) < 2 or not all(word[0].isupper() for word in words):
        return title
    opening = text[:SEARCHED_CHARACTERS]
    spellings = {
        word.lower(): word for word in LETTERS.findall(opening) if not is_plain(word, lexicon)
    }
    pairs = NAME_PAIR.findall(opening)
    spellings |= {first.lower(): first for first, second in pairs if f"{first} {second}" in title}
    spellings |= {word.lower(): word for word in reversed(INSIDE_SENTENCE.findall(opening))}
    follows_name = False

    def respell(match: re.Match[str]) -> str:
        nonlocal follows_name
        word, lower = match.group(), match.group().lower()
        spelling = spellings.get(lower)
        if spelling is None or lower in SMALL_WORDS:
            ends_name = follows_name and lower in ORGANISATION_ENDINGS
            named = word.capitalize() if title.isupper() and len(word) > 3 else word
            is_acronym = word.isupper() and len(word) > 1 and not title.isupper()
            spelling = named if ends_name or is_acronym or not is_plain(word, lexicon) else lower
        if match.start() == 0 and spelling.islower():
            spelling = spelling.capitalize()
        follows_name = not spelling.islower()
        return spelling if len(spelling) == len(word) else word

    return LETTERS.sub(respell, title)


def is_plain(word: str, lexicon: Lexicon) -> bool:
    """Whether `word` is a dictionary word or an inflected form of one."""
    lower = word.lower()
    return lower in SMALL_WORDS or lexicon.has_form(lower)


def restore_verb(headline: Sentence) -> None:
    """Reparses "X orders jets" as subject, verb and object if spaCy read it as a noun phrase."""
    words = headline.words
    if any(word.tag in {"VBZ", "VBD", "VBP", "MD"} for word in words):
        return
    for position in range(1, len(words) - 1):
        verb, before = words[position], words[position - 1]
        lemma = _third_person_lemma(verb)
        if lemma and not before.text.islower() and before.text[-1].isalnum():
            _make_root(verb, words[:position], words[position + 1 :])
            verb.retag("VBZ")
            verb.lemma, verb.label = lemma, ""
            return


def _third_person_lemma(word: Word) -> str | None:
    if not word.text.islower():
        return None
    stems = (word.text.removesuffix(e) + add for e, add in ENDINGS[1:4] if word.text.endswith(e))
    return next((stem for stem in stems if stem in word.lexicon.verbs), None)


def _make_root(verb: Word, left: list[Word], right: list[Word]) -> None:
    verb.attach(None, "ROOT")
    for side, dep in ((left, "nsubj"), (right, "dobj")):
        loose = [word for word in side if word.head not in side]
        nouns = [word for word in loose if word.is_noun]
        main = nouns[-1] if nouns else None
        for word in loose:
            if word is main:
                word.attach(verb, dep)
            elif main is not None and word.index < main.index:
                word.attach(main, "compound" if word.is_noun else word.dep)
            else:
                word.attach(verb, "prep" if word.tag == "IN" else word.dep.replace("ROOT", "dep"))
