"""Finds the names that replace pronouns and descriptions such as "the company"."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.excerpt import between, span_of
from newsline_models.annotate.english.events.summary.marks import Marks
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

SINGULAR = wordset("he her him his it its she")
PLURAL = wordset("companies firms they")
IT = wordset("it its")
ABOUT_FACTS = wordset("be come follow happen look mark mean seem")
MAX_NAME_CHARACTERS = 50
MAX_DESCRIPTION_WORDS = 8
PLAIN_NOUNS = wordset("companies company firm firms")
RIVAL_SENTENCES = 2


def name_for(word: Word, references: References) -> str | None:
    """Returns the name that a pronoun or description surely stands for."""
    chains = references.chains_of(word)
    if not chains or references.is_name(word) or not references.is_sure(word):
        return None
    if word.is_noun:
        is_plain = all(c.index < word.index or c.dep in {"case", "punct"} for c in word.children)
        is_definite = span_of(word)[0].lower == "the" and word.dep not in {"appos", "attr", "oprd"}
        is_actor = chains[0].kind in {"organisation", "person"}
        if not (is_plain and is_definite and is_actor):
            return None
    elif word.lower == "it" and (not _is_acting(word) or _has_rival(word, references)):
        return None
    is_singular = word.tag == "NN" or word.lower in SINGULAR
    is_plural = word.lower in PLURAL
    if not (is_singular if len(chains) == 1 else is_plural):
        return None
    return printable(" and ".join(chain.name for chain in chains))


def _is_acting(pronoun: Word) -> bool:
    """As an object, or in "it is a good idea", "it" too often stands for a thing or a fact."""
    verb = pronoun.head
    return pronoun.dep.startswith("nsubj") and verb is not None and verb.lemma not in ABOUT_FACTS


def _has_rival(pronoun: Word, references: References) -> bool:
    """Whether the text has just named another thing that "it" could stand for."""
    earlier = filter(references.is_name, between(pronoun.sentence.words[0], pronoun))
    chains = {chain for word in earlier for chain in references.chains_of(word)}
    if not chains:
        recent = range(pronoun.sentence.index - RIVAL_SENTENCES, pronoun.sentence.index)
        firms = (chain for chain in references.chains if chain.kind == "organisation")
        chains = {c for c in firms if any(span.head.sentence.index in recent for span in c.spans)}
    rivals = chains.difference(references.chains_of(pronoun))
    return any(chain.kind not in {"person", "place"} for chain in rivals)


def printable(name: str) -> str | None:
    """Returns the name on one line, or None if it cannot stand in square brackets."""
    name = " ".join(name.split())
    return name if 0 < len(name) <= MAX_NAME_CHARACTERS and not set(name) & set('[]()"“”') else None


def replacements(words: Sequence[Word], references: References, marks: Marks) -> dict[Word, str]:
    """Maps words to what is written in their place, for each entity that the words do not name.

    Only the first mention is replaced. One of its words maps to the name, and the others to "".
    Words inside quotation marks stay as they were spoken.
    """
    quoted = set(words)
    named = {chain for w in filter(references.is_name, words) for chain in references.chains_of(w)}
    found: dict[Word, str] = {}
    if all(map(named.issuperset, map(references.chains_of, words))):
        return found
    follows_mention = follows_subject = False
    for word in words:
        chains = references.chains_of(word)
        # After a name, a subject or another pronoun, a pronoun usually refers to the same thing.
        is_clear = (follows_mention and not word.is_noun) or (follows_subject and word.lower in IT)
        follows_subject = follows_subject or (word.tag == "NN" and word.dep.startswith("nsubj"))
        is_name = references.is_name(word) and chains[0].kind != "place"
        follows_mention = follows_mention or is_name or word.lower in SINGULAR
        if not chains or is_clear or not named.isdisjoint(chains) or marks.quotation_of(word):
            continue
        if (name := name_for(word, references)) is None:
            continue
        phrase = between(span_of(word)[0], word) if word.is_noun else [word]
        ending, clitic = _ending(word, name)
        # "The fast-growing giant" may be someone else, and a wrong name would be a false statement.
        longest = MAX_DESCRIPTION_WORDS if word.lower in PLAIN_NOUNS else len(["the", "giant"])
        if ending is None or len(phrase) > longest:
            continue
        if all(w in quoted and w not in found and not _is_telling(w, references) for w in phrase):
            named.update(chains)
            found |= dict.fromkeys([*phrase, *clitic], "")
            found[(clitic or phrase)[-1]] = f"[{name}{ending}]"
            follows_mention = True
    return found


def _is_telling(word: Word, references: References) -> bool:
    """Whether a description would lose a mark or another entity's name along with this word."""
    is_other = references.is_name(word) and references.chains_of(word)[0].kind != "place"
    return is_other or word.text in '()[]"“”‘’'


def _ending(word: Word, name: str) -> tuple[str | None, list[Word]]:
    """Returns what follows the name in its brackets, and the words that this replaces.

    "Its" becomes "[Orbix's]" and "he'll" becomes "[Ida Marsh will]". None means it is unclear.
    """
    possessive = "" if name.endswith(("'s", "’s")) else "'s"
    after = word.neighbour(1)
    if after is None or after.text[0] not in "'’" or len(after.text) == 1:
        return possessive * (word.tag == "PRP$"), []
    if after.tag == "POS":
        return possessive, [after]
    verb = after.head if after.dep == "aux" else None
    group = (after.head, *after.head.children) if after.head and "aux" in after.dep else ()
    if after.lower[1:] == "s" and any(w.lower == "been" for w in group):
        return " has", [after]
    if after.lower[1:] == "s" and (verb is None or verb.tag == "VBG") and after.dep != "auxpass":
        return " is", [after]
    if after.lower[1:] == "s" and verb is not None and verb.child("dobj", "xcomp", "auxpass"):
        return " has", [after]
    return (" will" if after.lower[1:] == "ll" else None), [after]
