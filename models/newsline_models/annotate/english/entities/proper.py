"""Which words of a sentence are parts of names.

spaCy's recogniser misses unknown companies and cuts model numbers off products, so it only advises.
"""

from __future__ import annotations

import re
from collections.abc import Set

from newsline_models.annotate.english.parsing.blocks import DESIGNATION
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.annotate.english.parsing.labels import NAME_LABELS
from newsline_models.lexicon.names import CONNECTORS, LEGAL_SUFFIXES
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.wordlists import wordset

AMOUNT_LABELS = wordset("MONEY PERCENT QUANTITY TIME")
FUNCTION_TAGS = wordset("CC DT EX IN MD PDT POS PRP PRP$ RB TO WDT WP WRB $ SYM")
MODIFYING = wordset("compound nmod nummod")
NOT_NAMES = wordset(
    "anybody anyone everybody everyone everything nobody nothing somebody someone something i i. "
    "a$ aud cad chf eur gbp hk$ jpy rmb us$ usd mph no ok tv gb mb ghz gmt utc q1 q2 q3 q4 urgent "
    "ev evs gdp ipo suv suvs"
)
INNER_CAPITAL = re.compile(r"[a-z][A-Z][a-z]{2}")  # as in "ePass", whatever the tagger makes of it


def proper_flags(words: list[Word], capitalised: Set[str], in_timex: Set[int]) -> list[bool]:
    """`capitalised` holds the words that the document capitalises inside a sentence."""
    flags = [w.index not in in_timex and _is_proper(w, capitalised) for w in words]
    for n in range(1, len(words)):
        if flags[n - 1] and not flags[n] and words[n].index not in in_timex:
            flags[n] = _continues(words, flags, n)
        elif words[n].tag == "CD" and not flags[n] and words[n].index not in in_timex:
            flags[n] = _is_bare_model(words[n], words[n - 1])
    return flags


def _is_proper(word: Word, capitalised: Set[str]) -> bool:
    text = word.text
    if word.mask:
        return True
    if text.isalpha() and text.islower():  # most words, so they are settled first
        return False
    if DESIGNATION.fullmatch(text) and word.lower not in NOT_NAMES:
        return word.label != "MONEY" and not _is_score(word)
    if text.islower() or not any(c.isalpha() for c in text) or word.lower in NOT_NAMES:
        return word.label == "PRODUCT" and text[0].isdigit()
    if INNER_CAPITAL.match(text):
        return True
    before = word.neighbour(-1)
    if before is None and word.lower in {"may", "will"} and word.sentence.words[-1].text == "?":
        return False
    if before is not None and before.end == word.start and before.text[-1].isdigit():
        return False
    if word.label in AMOUNT_LABELS or text[0].isdigit():
        return word.label == "PRODUCT"
    if word.label in {"NORP", "LANGUAGE"} and word.tag != "NNP":
        return False
    opens = word is word.sentence.words[0] or not word.sentence.words[0].text[0].isalnum()
    if word.tag in {"NNP", "NNPS"}:
        return not (opens and text not in capitalised and _is_lone_plain_word(word))
    if word.tag in FUNCTION_TAGS:
        return False
    if word.label in NAME_LABELS or not text[1:].islower():
        return len(text) > 1
    if word.is_verb:
        return False
    if not opens:
        return word.is_noun
    return text in capitalised or (word.is_noun and not word.lexicon.is_common(word.lemma))


def _is_score(word: Word) -> bool:
    """A model's number follows its maker or an article; "reached 117-4" has neither."""
    before = word.neighbour(-1)
    is_bare = before is not None and (before.is_verb or before.tag in {"IN", "RB", "TO"})
    return is_bare and word.text.replace("-", "").isdigit() and word.dep not in MODIFYING


def _is_lone_plain_word(word: Word) -> bool:
    """Whether a sentence's first word has its capital for that reason alone."""
    after = word.neighbour(1)
    if after is not None and not after.text.islower() and after.text[0].isalnum():
        return False
    return word.label not in NAME_LABELS and is_plain(word.text, word.lexicon)


def _continues(words: list[Word], flags: list[bool], n: int) -> bool:
    """Whether a word that is not proper by itself belongs to the name before it."""
    word, before = words[n], words[n - 1]
    after = words[n + 1] if n + 1 < len(words) else None
    if word.text[0].isdigit():
        return before.tag == "POS" or _is_model_number(word, before, after)
    if before.text.isdigit() and before.end == word.start and word.text.isupper():
        return True  # the tokeniser takes the letter of "3G" for a unit
    if word.lower.rstrip(".") in LEGAL_SUFFIXES and word.lower not in {"company", "corporation"}:
        is_prefix = after is not None and after.text == "-" and word.text.islower()  # "co-founded"
        return not (is_prefix or word.lower in {"limited", "incorporated", "spa"})
    if before.text == "-" and _ends_given_name(word):
        return True
    if after is None:
        return False
    one_entity = after.label == before.label != "" and not word.opens_name and not after.opens_name
    if word.text == "-" and _ends_given_name(after):
        return True
    if word.text == "-":
        return (flags[n + 1] or after.text[0].isdigit()) and (one_entity or word.end == after.start)
    if word.text == ",":
        return _is_legal_form(after) and after.lower.rstrip(".") not in {"ab", "ag", "company"}
    if word.lower == "and":
        if (
            after.lower in word.lexicon.modifiers
            and before.lower in word.lexicon.nouns
            and flags[n + 1]
        ):
            return True
        # The recogniser often fuses two companies; only a name of common words keeps its "and".
        is_whole = one_entity and word.lexicon.is_common(after.lower)
        return flags[n + 1] and (is_whole or after.lower.rstrip(".") in {"co", "company"})
    if word.lower in CONNECTORS:
        return flags[n + 1] and (one_entity or (word.lower == "of" and _awaits_of(before)))
    if word.tag == "POS":
        return _keeps_possessive(before, after, one_entity and flags[n + 1])
    return flags[n + 1] and word.text == "&"


def _is_legal_form(word: Word) -> bool:
    return word.lower.rstrip(".") in LEGAL_SUFFIXES and bool(word.mask or not word.text.islower())


def _ends_given_name(word: Word) -> bool:
    """Whether it is the last syllable of a name such as "Park Min-jun"."""
    given, family = word.neighbour(-2), word.neighbour(-3)
    if given is None or family is None or given.end + 1 != word.start:
        return False
    is_short = max(len(word.text), len(given.text), len(family.text)) <= 5
    is_syllable = word.text.islower() and word.lower not in {"backed", "era", "led", "like", "run"}
    return is_short and is_syllable and given.label == family.label == "PERSON"


def _keeps_possessive(owner: Word, owned: Word, one_entity: bool) -> bool:
    """Whether it is one name, like "People's Bank", and not a maker and its product."""
    if owned.text.isdigit():  # a partnership's numbered index
        joint = owner.neighbour(-1)
        return (
            joint is not None
            and joint.lower in {"&", "and"}
            and owner.lower in owner.lexicon.modifiers
        )
    is_plural = owner.lower.endswith("s") and is_plain(owner.text, owner.lexicon)
    is_body = is_plural and owned.lower in ORGANISATION_ENDINGS
    return one_entity and (is_body or owner.lower in {"people", "children", "women"})


def _awaits_of(word: Word) -> bool:
    return word.lower in {"bank", "court", "department", "house", "ministry", "university"}


def _is_model_number(word: Word, before: Word, after: Word | None) -> bool:
    if INNER_CAPITAL.match(before.text) and word.text.isdigit() and len(word.text) < 3:
        return True
    if word.label in AMOUNT_LABELS or "," in word.text or len(word.text) > 8:
        return False
    if after is not None and after.text == "-" and len(word.text) < 3:
        return False  # a score, or a measure such as "30-share"
    if after is not None and after.lower in {"%", "percent", "per", "million", "billion", "points"}:
        return False
    if before.text == "-" or word.head is before or before.head in (word, word.head):
        return True
    return word.label == "PRODUCT" or (word.label == before.label != "" and not word.opens_name)


def _is_bare_model(word: Word, before: Word) -> bool:
    """A number used as a noun, as in "the 900 is quieter"."""
    return (
        word.text[0].isdigit()
        and 3 <= len(word.text.rstrip("s")) <= 4
        and word.text.rstrip("s").isdigit()
        and before.lower in {"the", "its", "'s", "’s", "new", "first"}
        and word.label not in AMOUNT_LABELS
        and ((after := word.neighbour(1)) is None or not (after.text == "-" and _is_unit(after)))
        and (word.dep != "nummod" or (word.head is not None and word.head.tag in {"NN", "NNP"}))
    )


def _is_unit(hyphen: Word) -> bool:
    unit = hyphen.neighbour(1)
    return unit is not None and unit.text.islower()
