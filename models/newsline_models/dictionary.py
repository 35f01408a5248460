"""Looks words up in the shipped English dictionary, which has no function words."""

from __future__ import annotations

from functools import cache

from newsline_models.lexicon.wordnet import Lexicon, decode_lexicon
from newsline_models.models import LEXICON_FILE, SHIPPED


def is_in_dictionary(word: str) -> bool:
    """The word must be in lower case, and may be inflected."""
    return _lexicon().has_form(word)


@cache
def _lexicon() -> Lexicon:
    return decode_lexicon((SHIPPED / LEXICON_FILE).read_bytes())
