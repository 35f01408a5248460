"""Finds the names that replace pronouns and descriptions such as "the company"."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.excerpt import between, span_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

PRONOUNS = wordset("he her him his it its she")
MAX_NAME_CHARACTERS = 50
MAX_DESCRIPTION_WORDS = 8


def name_for(word: Word, references: References) -> str | None:
    """Returns the name that a singular pronoun or description surely stands for."""
    chains = references.chains_of(word)
    if len(chains) != 1 or references.is_name(word):
        return None
    is_description = (
        word.tag == "NN"
        and chains[0].kind in {"organisation", "person"}
        and span_of(word)[0].lower == "the"
        and all(
            child.index < word.index or child.dep in {"case", "punct"} for child in word.children
        )
        and word.dep not in {"appos", "attr", "oprd"}
    )
    if not (is_description or word.lower in PRONOUNS) or not references.is_sure(word):
        return None
    name = " ".join(chains[0].name.split())
    return name if len(name) <= MAX_NAME_CHARACTERS and not set(name) & set('[]"“”') else None


def replacements(words: Sequence[Word], references: References) -> dict[Word, str]:
    """Maps words to what is written in their place, for each entity that the words do not name.

    Only the first mention is replaced. Its last word maps to the name, and the others to "".
    """
    quoted = set(words)
    named = {chain for w in words if references.is_name(w) for chain in references.chains_of(w)}
    found: dict[Word, str] = {}
    for word in words:
        chains = references.chains_of(word)
        if not chains or chains[0] in named or not (name := name_for(word, references)):
            continue
        phrase = between(span_of(word)[0], word) if word.is_noun else [word]
        is_plain = all(w in quoted and w not in found for w in phrase)
        if is_plain and len(phrase) <= MAX_DESCRIPTION_WORDS:
            named.add(chains[0])
            found |= dict.fromkeys(phrase, "")
            possessive = "" if name.endswith(("'s", "’s")) else "'s"
            found[word] = f"[{name}{possessive * (word.tag == 'PRP$')}]"
    return found
