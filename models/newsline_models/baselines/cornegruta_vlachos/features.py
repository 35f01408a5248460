"""The features of Tables 1 and 2 (Cornegruta and Vlachos, 4.1 and 4.2)."""

from __future__ import annotations

from datetime import date
from itertools import islice

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.cornegruta_vlachos.matching import is_communication
from newsline_models.baselines.stemming import stem

# A distance sets one feature for each bound that it is within, so near distances share weight.
TOKEN_BOUNDS = (1, 2, 4, 8, 16, 32, 64)
SENTENCE_BOUNDS = (0, 1, 2, 4, 8)
MAX_ARCS = 5
WHOLE_DATE = len("YYYY-MM-DD")


def entity_features(event: Word, mention: Word) -> tuple[str, ...]:
    """Table 1's local features."""
    return "bias", *_token_distance(event, mention), *_dependencies(event, mention)


def time_features(
    event: Word, expression: Word | None, timestamp: str | None, published: date | None
) -> tuple[str, ...]:
    """Table 2's local features. `expression` is a timex's head, or None for the creation time."""
    features = ["bias"]
    if expression is None:
        features.append("creation time")
    else:
        sentences = abs(event.sentence.index - expression.sentence.index)
        features += [f"sentences<={bound}" for bound in SENTENCE_BOUNDS if sentences <= bound]
        features += [*_token_distance(event, expression), *_dependencies(event, expression)]
        features.append("before event" if expression.index < event.index else "after event")
    if timestamp is None:
        return *features, "undefined"
    if len(timestamp) < WHOLE_DATE:
        features.append("incomplete")
    if published is not None and timestamp > published.isoformat():
        features.append("future")
    return tuple(features)


def shared_entity_features(before: Word, event: Word) -> tuple[str, ...]:
    """Table 1's global features, for consecutive events that have the same anchor."""
    checks = {
        "shared, same stem": stem(before.lemma) == stem(event.lemma),
        "shared, same sentence": before.sentence is event.sentence,
        "shared, communication": is_communication(before.lemma) and is_communication(event.lemma),
    }
    return tuple(feature for feature, holds in checks.items() if holds)


def shared_time_features(before: Word, event: Word) -> tuple[str, ...]:
    """Table 2's global features: those of Table 1, plus one for sharing an anchor at all."""
    return "shared", *shared_entity_features(before, event)


def _token_distance(event: Word, anchor: Word) -> list[str]:
    distance = abs(event.index - anchor.index)
    return [f"tokens<={bound}" for bound in TOKEN_BOUNDS if distance <= bound]


def _dependencies(event: Word, anchor: Word) -> list[str]:
    """Returns the dependency path, plus its length and last arc, which cover unseen paths."""
    if event.sentence is not anchor.sentence:
        return []
    rising = [event, *islice(event.ancestors(), MAX_ARCS)]
    falling = [anchor, *islice(anchor.ancestors(), MAX_ARCS)]
    top = next((word for word in rising if word in falling), None)
    if top is None:
        return []
    arcs = [f"<{word.dep}" for word in rising[: rising.index(top)]]
    arcs += [f">{word.dep}" for word in reversed(falling[: falling.index(top)])]
    if not 0 < len(arcs) <= MAX_ARCS:
        return []
    lengths = [f"arcs<={bound}" for bound in range(len(arcs), MAX_ARCS + 1)]
    return [f"path {''.join(arcs)}", f"last arc {arcs[-1]}", *lengths]
