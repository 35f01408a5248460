"""Lists the statuses that a happening might have, with the evidence for each."""

from __future__ import annotations

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import Happening, log_odds
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import prefixed, steps
from newsline_models.records import EVENT_TYPES, Status


def status_options(happening: Happening) -> dict[Status, list[str]]:
    """The wording has the last say: "will" has not happened, and only a negation is negated."""
    ruled = {word: status_of(word) for word in happening.chances}
    tense = tense_of(happening.trigger)
    possible = set(outputs.STATUSES) - ({"negated"} - set(ruled.values()))
    if ruled[happening.trigger] == "negated" and happening.trigger.child("neg"):
        possible = {"negated"}
    elif tense in {"future", "modal"} and "happened" not in ruled.values():
        possible.remove("happened")
    cues = _cues(happening)
    return {
        status: [
            f"status {status}",
            f"status {status} {tense}",
            *prefixed(f"status {status}", cues),
            *steps("status", log_odds(share)),
            *steps(
                "status ruled", log_odds(happening.mean({w: ruled[w] == status for w in ruled}))
            ),
            *([f"status {status} ruled anywhere"] if status in ruled.values() else []),
        ]
        for status, share in zip(outputs.STATUSES, happening.shares(outputs.STATUS), strict=True)
        if status in possible
    }


def _cues(happening: Happening) -> list[str]:
    trigger = happening.trigger
    cues = {f"type {EVENT_TYPES[happening.likeliest_type]}", f"leading {happening.leading > 0.5}"}
    for word in happening.by_sentence:
        own = "best" if word is trigger else word.sentence.field
        cues |= {f"{own} ruled {status_of(word)}", f"word {word.lower}"}
        if word.head is not None and word.head.is_verb:
            cues.add(f"under {word.head.lemma}")
    return sorted(cues)
