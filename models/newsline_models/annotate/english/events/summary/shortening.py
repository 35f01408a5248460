"""Shortens an excerpt that is too long, by leaving out what matters least to its event."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set

from newsline_models.annotate.english.events.status import NEGATIVE_WORDS, status_of
from newsline_models.annotate.english.events.summary.asides import DETAIL, Aside, Asides
from newsline_models.annotate.english.events.summary.attribution import (
    SAYING,
    qualifiers_of,
    speech_tag,
)
from newsline_models.annotate.english.events.summary.edges import without_loose_end
from newsline_models.annotate.english.events.summary.excerpt import (
    SEPARATORS,
    Excerpt,
    is_content,
    is_set_off,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

Fits = Callable[[Excerpt], bool]

COMPLEMENTS = ("dobj", "attr", "acomp", "xcomp", "ccomp", "oprd", "agent", "dative", "prt", "pobj")
VERB_GROUP = ("nsubj", "nsubjpass", "aux", "auxpass", "neg")
MODIFIERS = wordset("amod aux auxpass compound neg nmod nsubj nummod")
BREAKS = wordset("acl advcl cc prep relcl xcomp")
NO_BREAK = wordset("except if of than unless without")
NO_ENDING = frozenset({"CC", "DT", "IN", "MD", "POS", "PRP$", "TO", "WDT", "WP", "WP$", "WRB", "$"})
MAX_WORDS = 60  # no summary holds more words on either side of its trigger
FEW_WORDS = 16


def shorten(excerpt: Excerpt, trigger: Word, asides: Asides, fits: Fits) -> Excerpt:
    """Leaves out asides first, then the end, and the beginning only as a last resort."""
    # In '"We won," X said', it is the statement that has to be shortened.
    said = [clause for clause in trigger.children_by("ccomp") if clause.index < trigger.index]
    if said and trigger.lemma in SAYING and said[-1] in excerpt.words:
        trigger = said[-1]

    def fits_whole(shorter: Excerpt) -> bool:
        return fits(without_loose_end(shorter, trigger))

    return without_loose_end(_shortened(excerpt, trigger, asides, fits_whole), trigger)


def _shortened(excerpt: Excerpt, trigger: Word, asides: Asides, fits: Fits) -> Excerpt:
    qualifiers = qualifiers_of(trigger)
    far = {word for word in excerpt.words if abs(word.index - trigger.index) > MAX_WORDS}
    excerpt = excerpt.without(far - qualifiers, marked=True)
    parts = asides.of(excerpt, trigger, {trigger, *trigger.ancestors(), *qualifiers})
    silent = [part for part in parts if part.rank < DETAIL]
    earlier = [part for part in silent if part.start < trigger.index]
    found = _omit(excerpt, silent, fits)
    if found is not None and sum(map(is_content, found.words)) < FEW_WORDS:
        # One long aside may hold most of the news, so part of it is better than none.
        longer = _cut_end(_without(excerpt, earlier), trigger, qualifiers, fits)
        if longer is not None and not any(map(is_content, found.words - longer.words)):
            return longer
    return (
        found
        or _cut_end(_without(excerpt, silent), trigger, qualifiers, fits)
        or _omit_and_cut(excerpt, parts, trigger, qualifiers, fits)
        or _cut_both(_without(excerpt, silent), trigger, qualifiers, fits)
    )


def _without(excerpt: Excerpt, parts: list[Aside]) -> Excerpt:
    silent: set[Word] = set()
    shown: set[Word] = set()
    for part in parts:
        (shown if part.is_shown else silent).update(part.words)
    return excerpt.without(silent).without(shown, marked=True)


def _omit(excerpt: Excerpt, parts: list[Aside], fits: Fits) -> Excerpt | None:
    """Leaves out parts until the rest fits, then puts back those that there is room for."""
    counts = range(len(parts) + 1)
    count = next((n for n in counts if fits(_without(excerpt, parts[:n]))), None)
    if count is None:
        return None
    omitted = parts[:count]
    for part in reversed(omitted[:-1]):
        fewer = [other for other in omitted if other is not part]
        if fits(_without(excerpt, fewer)):
            omitted = fewer
    return _without(excerpt, omitted)


def _core_end(trigger: Word) -> int:
    """Returns the index of the last word that the event's verb and its object need."""
    heads = [trigger]
    if not trigger.is_verb:
        heads += [word for word in trigger.ancestors() if word.is_verb][:1]
    for word in heads:
        heads += word.children_by(*COMPLEMENTS)
        following = word.neighbour(1)
        if word.is_verb and following is not None and following in word.children_by("prep"):
            heads.append(following)  # "applied for a licence"
    return max(word.index for word in heads)


def _endings(excerpt: Excerpt, trigger: Word, qualifiers: Set[Word]) -> Iterator[Excerpt]:
    """Yields the excerpt, then cuts it off before each phrase that follows the event's object."""
    yield excerpt
    words, end = [word for word in excerpt.in_order() if is_content(word)], _core_end(trigger)
    starts = {span_of(w)[0] for w in words if w.dep in BREAKS and w.lower not in NO_BREAK}
    for last, word in zip(reversed(words[:-1]), reversed(words), strict=False):
        if word.index <= end:
            break
        is_break = word in starts or mark_before(word) in SEPARATORS
        if is_break and word not in qualifiers and _can_end(last) and not _is_compound(last, word):
            later = {other for other in excerpt.words if other.index >= word.index}
            # What follows a closing attribution is not part of the statement.
            limit = max((other.index for other in later & qualifiers), default=words[-1].index)
            shown = {other for other in later if other.index <= limit}
            yield excerpt.without(shown - qualifiers, marked=True).without(later - qualifiers)


def _cut_end(excerpt: Excerpt, trigger: Word, qualifiers: Set[Word], fits: Fits) -> Excerpt | None:
    return next(filter(fits, _endings(excerpt, trigger, qualifiers)), None)


def _omit_and_cut(
    excerpt: Excerpt, parts: list[Aside], trigger: Word, qualifiers: Set[Word], fits: Fits
) -> Excerpt | None:
    """Cuts off the end, and leaves out as few of the details before the trigger as it can."""
    for count, part in enumerate(parts, 1):
        if part.rank >= DETAIL and (
            found := _cut_end(_without(excerpt, parts[:count]), trigger, qualifiers, fits)
        ):
            return found
    return None


def _can_end(word: Word) -> bool:
    """A verb without its object cannot end a summary, and nor can "an effort" without "to …"."""
    later = [child for child in word.children if child.index > word.index]
    is_bare = [child.dep for child in word.children if child.index < word.index] == ["det"]
    needed = {"acl", "ccomp", "relcl"} if word.dep == "appos" else {"acl", "ccomp"}
    has_clause = any(child.dep in needed and not is_set_off(child) for child in later)
    is_open = bool(later) if word.is_verb else is_bare and has_clause
    is_modifier = word.dep in MODIFIERS
    return not (word.tag in NO_ENDING or is_modifier or is_open)


def _is_compound(last: Word, word: Word) -> bool:
    following = word.neighbour(1)
    if last.tag == "NNP" and word.dep == "cc" and following and following.tag == "NNP":
        return True  # "the Department of Food and Rural Affairs"
    return word.index == last.index + 2 and word.start == last.end + 1


def _cut_both(excerpt: Excerpt, trigger: Word, qualifiers: Set[Word], fits: Fits) -> Excerpt:
    """Starts at the earliest subject, or else punctuation mark, from which the event fits."""
    words = [w for w in excerpt.in_order() if is_content(w) and w.index <= trigger.index]
    subjects = [span_of(word)[0] for word in words if word.dep in {"nsubj", "nsubjpass"}]
    after_marks = [word for word in words if mark_before(word) in SEPARATORS]
    kept = {*qualifiers, *_governing(trigger)}
    for start in filter(_can_start, [*subjects, *after_marks]):
        earlier = {word for word in excerpt.words if word.index < start.index}
        rest = excerpt.without(earlier - kept, marked=True)
        if (found := _cut_end(rest, trigger, qualifiers, fits)) is not None:
            return found
    return _window(excerpt, trigger, kept, fits)


def _can_start(word: Word) -> bool:
    before = word.neighbour(-1)
    is_inside_name = before is not None and before.tag == word.tag == "NNP"
    return not (is_inside_name or word.is_verb or word.tag in {"CC", "WDT", "WP"})


def _governing(trigger: Word) -> Iterator[Word]:
    """Yields the words above the trigger that show that its event is no plain fact."""
    word = trigger
    while word.head is not None and status_of(word) != "happened":
        word = word.head
        yield from speech_tag(word) if word.is_verb else [word, *word.children_by("det")]
        yield from word.children_by("mark")


def _window(excerpt: Excerpt, trigger: Word, kept: Set[Word], fits: Fits) -> Excerpt:
    """Drops the words that are furthest from the trigger, and its verbs and negations last."""
    verbs = [word for word in (trigger, *trigger.ancestors()) if word.is_verb]
    frame = {*verbs, *(word for verb in verbs for word in verb.children_by(*VERB_GROUP))}
    frame.update(w for word in list(frame) for w in word.children_by("det", "compound"))
    negated = {w for w in frame if (after := w.neighbour(1)) and after.lower in NEGATIVE_WORDS}
    negated.update(filter(None, [word.neighbour(1) for word in negated]))

    def importance(word: Word) -> tuple[bool, bool, bool, int, int]:
        distance, is_kept = abs(word.index - trigger.index), word in kept or word in frame
        # A tie would be settled by the set's order, which differs from one run to the next.
        return word is trigger, word in negated, is_kept, -distance, -word.index

    for word in sorted(excerpt.words, key=importance)[:-1]:
        excerpt = excerpt.without({word}, marked=True)
        if not _splits_word(word, excerpt) and fits(excerpt):
            break
    return excerpt


def _splits_word(omitted: Word, excerpt: Excerpt) -> bool:
    """Whether the rest of a written word is still there, as "n't" is without "did"."""
    others = (omitted.neighbour(-1), omitted.neighbour(1))
    return any(
        other in excerpt.words and (other.start == omitted.end or other.end == omitted.start)
        for other in others
        if other is not None and (is_content(other) or other.text == "-")
    )
