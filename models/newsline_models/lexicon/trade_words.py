"""The words that companies add to their names and that people leave off."""

from __future__ import annotations

from newsline_models.lexicon.people import GIVEN_NAMES, SURNAMES
from newsline_models.lexicon.wordlists import wordset
from newsline_models.lexicon.wordnet import Lexicon

Words = tuple[str, ...]

HOLDING_WORDS = wordset("companies cos groep group groupe gruppe holding holdings")
# Words such as "Steel", "Bank" and "Electronics" are not here, because they often tell sister
# companies apart.
TRADE_WORDS = wordset(
    "airlines airways biopharma biopharmaceuticals biosciences biotherapeutics brands com "
    "communications enterprises global industries interactive international laboratories labs "
    "motor motors networks pharma pharmaceutical pharmaceuticals platforms semiconductor "
    "semiconductors software solutions stores systems technologies technology therapeutics "
    "worldwide"
)
OPTIONAL_WORDS = HOLDING_WORDS | TRADE_WORDS
SURNAME_ENDINGS = ("berg", "ez", "man", "mann", "sen", "ski", "son", "stein")
SAME_TRADES = {"airw": "airl", "labs": "labo"}


def without_endings(words: Words, endings: frozenset[str]) -> Words:
    """The words before a run of such endings. "Bank of Systems" has no run, because of "of"."""
    length = len(words)
    while length > 1 and words[length - 1] in endings:
        length -= 1
    return words if length > 1 and words[length - 1] in {"and", "for", "of"} else words[:length]


def trades_in(words: Words) -> set[str]:
    """The trades that a name ends with, such that "Motor" and "Motors" count as one."""
    endings = words[len(without_endings(words, OPTIONAL_WORDS)) :]
    named = TRADE_WORDS.intersection(endings) - {"com", "global", "international", "worldwide"}
    return {SAME_TRADES.get(word[:4], word[:4]) for word in named}


def are_sisters(one: Words, other: Words) -> bool:
    """Whether two names differ only in their trade, as "Tarn Motors" and "Tarn Airlines" do."""
    if without_endings(one, OPTIONAL_WORDS) != without_endings(other, OPTIONAL_WORDS):
        return False
    trades = trades_in(one), trades_in(other)
    return all(trades) and trades[0].isdisjoint(trades[1])


def is_dictionary_word(word: str, lexicon: Lexicon) -> bool:
    """Whether the word is in the dictionary, as it stands or as a regular plural or participle."""
    bases = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
    verbs = word.removesuffix("d"), word.removesuffix("ed"), word.removesuffix("ing")
    is_listed = lexicon.is_common(word) or any(base in lexicon.nouns for base in bases)
    return is_listed or any(verb in lexicon.verbs for verb in verbs)


def is_coined(word: str, lexicon: Lexicon) -> bool:
    """Whether a word is distinctive: not short, and no dictionary word, place or common name."""
    if len(word) < 4 or word.isdigit() or word in SURNAMES or word in GIVEN_NAMES:
        return False
    if word.endswith(SURNAME_ENDINGS):
        return False
    if word.endswith(("an", "ese", "ish")) and any(
        word[:-cut] + ending in lexicon.places for cut in (1, 3) for ending in ("", "a", "y", "e")
    ):
        return False  # "Canadian", "Chinese"
    return word not in lexicon.places and not is_dictionary_word(word, lexicon)
