"""Detects text that is clearly not English. Doubtful text counts as English."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from newsline_models.dictionary import is_in_dictionary

SAMPLE_CHARACTERS = 3000
WORD = re.compile(r"[^\W\d_]+")
# Common in English and rare in related languages, which share "a", "in", "is", "of", "to", "was".
ENGLISH_WORDS = frozenset(
    {"the", "and", "that", "with", "from", "said", "says", "its", "has", "have", "were", "been"}
    | {"this", "which", "would", "their", "they", "after", "about", "his", "she", "it", "who"}
)
ENGLISH_SHARE = 0.04
SHORT_WORDS = frozenset({"an", "as", "at", "by", "for", "in", "is", "of", "on", "or", "to", "up"})
LONG_WORD = 4  # letters; a shorter foreign word is often in the dictionary by chance
KNOWN_SHARE = 2 / 3
MIN_WORDS = 8
MIN_LETTERS = 10
LAST_LATIN = "\u024f"
CERTAINTY = 0.99


def foreign_language(title: str, text: str) -> str | None:
    """Returns the language's ISO 639 code if the text is clearly not English, or else None."""
    sample = f"{title}\n{_sample(text)}"
    words = WORD.findall(sample)
    # Nearly all English text returns here, without the cost of loading a model.
    if sum(word.lower() in ENGLISH_WORDS for word in words) >= ENGLISH_SHARE * len(words):
        return None
    letters = "".join(words)
    if sum(letter > LAST_LATIN for letter in letters) < max(MIN_LETTERS, len(letters) / 2):
        # Check lower-case words only: names do not show the language, and tables of results contain
        # little else.
        common = [word for word in words if word.islower() and len(word) > 1]
        if len(set(common)) < MIN_WORDS or len(common) < len(words) / 3:
            return None
        # Terse English, such as a market report, need not wait for the model either.
        if sum(map(_looks_english, set(common))) >= KNOWN_SHARE * len(set(common)):
            return None
        if _classify(" ".join(common)) is None:
            return None
    return _classify(sample)


def _looks_english(word: str) -> bool:
    is_listed = word in ENGLISH_WORDS or word in SHORT_WORDS
    return is_listed or (len(word) >= LONG_WORD and is_in_dictionary(word))


def _sample(text: str) -> str:
    """Samples the start, middle and end, so that a foreign preamble does not decide."""
    if len(text) <= SAMPLE_CHARACTERS:
        return text
    size = SAMPLE_CHARACTERS // 3
    return " ".join(text[start : start + size] for start in (0, len(text) // 2, len(text) - size))


def _classify(text: str) -> str | None:
    ranked: list[tuple[str, float]] = _identifier().rank(text)
    best = ranked[0][0]
    return best if dict(ranked)["en"] < 1 - CERTAINTY and best not in ("en", "zxx") else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
