"""Annotations made by hand, so that no learned weight decides what merges across dates."""

import math

from newsline_models.annotate.sketch import sketch
from newsline_models.records import (
    Amount,
    AnnotatedEvent,
    Annotation,
    Participant,
    Passage,
    Referent,
    Signature,
)

FIRM = "Orbix"


def told(date, *, stated=True, angle=0, words="buy quillon", usd=None, party=None, **fields):
    """One piece of news. The cosine of two meanings is that of the `angle` between them."""
    meaning = (round(127 * turn(math.radians(angle))) & 0xFF for turn in (math.cos, math.sin))
    names = filter(None, (FIRM, party))
    plain = {"status": "happened", "type": "deal", "salience": 0.8, "summary": f"{words} {angle}"}
    return AnnotatedEvent(
        field="text",
        start=0,
        end=3,
        text="did",
        date=date,
        date_basis="stated" if stated and date else "inferred",
        participants=tuple(Participant(role="agent", text=one, name=one) for one in names),
        signature=Signature(
            lemma=f"{words} {angle}", meaning=bytes(meaning), keywords=tuple(words.split())
        ),
        amounts=(Amount(text=f"${usd}", value=usd, unit="USD"),) if usd else (),
        **plain | fields,
    )


def article(id_, published, *events):
    names = dict.fromkeys(one.name for event in events for one in event.participants)
    return Annotation(
        article=id_,
        published=published,
        sketch=sketch(f"the story {id_}"),
        passages=(Passage(field="text", start=0, text="did"),),
        referents=tuple(Referent(name=name, kind="organisation") for name in names),
        events=events,
    )


def random_telling(random):
    return told(
        random.choice(["2025-03-03", "2025-03-04", "2025-03-20", "2025-03", "2025", None, None]),
        stated=random.random() < 0.4,
        angle=random.randrange(0, 150, 10),
        words=random.choice(["buy quillon", "buy mill", "sell mill", "hire"]),
        usd=random.choice([None, None, 5, 900]),
        status=random.choice(["happened"] * 4 + ["planned", "negated"]),
        salience=random.choice([0.6, 0.75, 0.9]),
    )
