"""Removes words that cannot open or end a summary."""

from __future__ import annotations

from newsline_models.annotate.english.events.summary.excerpt import (
    DASHES,
    Excerpt,
    is_content,
    mark_after,
)
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

# These refer to the sentence before. Most count only if a comma follows: "So, X won", not "So far".
CONJUNCTIONS = wordset("and but meanwhile separately")
CONNECTIVES = wordset(
    "additionally also anyway besides furthermore however indeed instead likewise moreover "
    "nevertheless nonetheless plus similarly so still yet as_a_result at_the_same_time "
    "for_example for_instance in_addition in_fact in_particular in_the_meantime of_course "
    "on_the_other_hand that_said"
)
MAX_CONNECTIVE_WORDS = 4
ARTICLES = wordset("a an the")
AGENCY_TOKENS = len(["(", "Reuters", ")", "-"])


def without_opening(excerpt: Excerpt) -> Excerpt:
    """Drops an opening such as "But", "In addition," or "(Reuters) -"."""
    words = excerpt.in_order()
    if len(words) > AGENCY_TOKENS and words[0].text + words[2].text == "()":
        words = words[AGENCY_TOKENS:] if words[3].text in DASHES else words
    content = [word for word in words if is_content(word)]
    while len(content) > 1 and (count := _connective_length(content)):
        words = [word for word in words if word not in content[:count]]
        content = content[count:]
    return excerpt.without(excerpt.words.difference(words))


def _connective_length(words: list[Word]) -> int:
    if words[0].lower in CONJUNCTIONS or (words[0].lower == "yet" and words[0].dep == "cc"):
        return 1
    for count, last in enumerate(words[:-1][:MAX_CONNECTIVE_WORDS], 1):
        phrase = "_".join(word.lower for word in words[:count])
        if phrase in CONNECTIVES and mark_after(last) == ",":
            return count
    return 0


def without_loose_end(excerpt: Excerpt, trigger: Word) -> Excerpt:
    """Drops a last preposition, article or conjunction, as where the article's text breaks off."""
    for word in filter(is_content, reversed(excerpt.in_order())):
        is_loose = word.text in ARTICLES or (word.tag in {"IN", "TO", "CC"} and word.dep != "prt")
        if word is trigger or not is_loose:
            break
        excerpt = excerpt.without({word}, marked=True)
    return excerpt
