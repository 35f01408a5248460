"""The evidence on whether a reader wants a happening, and the scale on which that is reported."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.news.happenings import Happening, log_odds
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import steps
from newsline_models.records import EVENT_TYPES, MAIN_SALIENCE, Status

# A happening's worth is the probability that it is news about an entity, plus a bonus for being
# the article's subject: a reader would sooner see a doubtful lead than miss it.
LEADING_BONUS, MAIN_WORTH = 1.5, 0.58
SIMILAR = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)  # cosines


def importance_features(happening: Happening, status: Status, day: str | None) -> list[str]:
    trigger = happening.trigger
    first, second, *_ = *sorted(happening.by_sentence.values(), reverse=True), 0
    sentences = {word.sentence for word in happening.chances}
    return [
        "any",
        *steps("chance", log_odds(happening.chances[trigger])),
        *steps("first", log_odds(first)),
        *steps("second", log_odds(second)),
        *steps("leading", log_odds(happening.leading)),
        f"headline {any(one.field == 'title' for one in sentences)} {len(sentences) > 1}",
        f"type {EVENT_TYPES[happening.likeliest_type]}",
        f"is {status}",
        f"dated {len(day or '')}",
        f"form {tense_of(trigger) if trigger.is_verb else trigger.tag[:2]}",
    ]


def overlap_features(
    happening: Happening, day: str | None, likelier: Sequence[tuple[Happening, str | None]]
) -> list[str]:
    """`likelier` are the article's likelier happenings, of which this may be just a detail."""
    others = [one for one, _ in likelier]
    same_day = [one for one, own in likelier if own == day]
    same_type = [one for one in same_day if one.likeliest_type == happening.likeliest_type]
    likeness = max((float(happening.vector.dot(one.vector)) for one in others), default=0)
    return [
        *(f"similar {limit}" for limit in SIMILAR if likeness > limit),
        f"rank {min(len(likelier), 6) // 2} {not likelier}",
        f"beside {any(one.trigger.sentence is happening.trigger.sentence for one in others)}",
        f"same day {min(len(same_day), 3)} {bool(day)}",
        f"same day and type {bool(same_type)}",
        f"less leading {any(one.leading > happening.leading > 0.3 for one in same_day)}",
    ]


def worth_of(chance: float, happening: Happening) -> float:
    return chance + LEADING_BONUS * happening.leading * min(1, 2 * chance)


def salience_of(worth: float) -> float:
    """Maps worth to a scale from 0 to 1 on which the main events start at MAIN_SALIENCE."""
    if worth < MAIN_WORTH:
        return min(round(MAIN_SALIENCE * float((worth / MAIN_WORTH) ** 0.3), 4), 0.6999)
    above = (worth - MAIN_WORTH) / (1 + LEADING_BONUS - MAIN_WORTH)
    return round(MAIN_SALIENCE + (1 - MAIN_SALIENCE) * above, 4)
