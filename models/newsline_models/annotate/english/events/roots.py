"""The verb behind a trigger, so that "launch" and "launched" are one."""

from __future__ import annotations

from newsline_models.annotate.english.parsing.document import Word, remembered

# WordNet derives these from no verb, or from the wrong one.
ROOTS = {"flight": "fly", "loss": "lose", "sale": "sell", "purchase": "buy", "death": "die"}


@remembered
def root_of(word: Word) -> str:
    noun = None if word.is_verb else word.lexicon.nouns.get(word.lemma)
    return ROOTS.get(word.lemma) or (noun.verb if noun is not None and noun.verb else word.lemma)
