"""The evidence on how plainly a trigger's summary states its news. A row quotes the plainest."""

from __future__ import annotations

from itertools import islice

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.summary import Summariser
from newsline_models.annotate.english.events.summary.excerpt import QUOTATION_MARKS
from newsline_models.annotate.english.news.happenings import log_odds, news_chance
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import decode_weights, prefixed, steps, total
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.models import NEWS_FILE

LENGTHS = (40, 70, 100, 140)  # characters
OPENING_WORDS = 3


def clarity_of(word: Word, analysis: Analysis, anchors: Anchors, summariser: Summariser) -> float:
    weights = analysis.document.models.load(NEWS_FILE, decode_weights)
    return round(total(clarity_features(word, analysis, anchors, summariser), weights), 2)


def clarity_features(
    word: Word, analysis: Analysis, anchors: Anchors, summariser: Summariser
) -> list[str]:
    summary, quoted = summariser.summary(word), summariser.quoted(word)
    references, field = analysis.references, word.sentence.field
    names = set().union(*map(references.chains_of, quoted))
    parties = {c for _, head in anchors.arguments[word] for c in references.chains_of(head)}
    opens_with_party = any(parties & {*references.chains_of(w)} for w in quoted[:OPENING_WORDS])
    above = [one for one in word.ancestors() if one in quoted and one.is_verb]
    depth = min(sum(one.lemma not in REPORTING for one in above), 2)
    form = tense_of(word) if word.is_verb else word.tag[:2]
    first = next((one for one in quoted if one.text[0].isalnum()), word)
    features = [
        *steps("chance", log_odds(news_chance(word, analysis.reading))),
        *steps("leading", analysis.reading.log_odds(word, outputs.LEADING)),
        *(f"longer {limit} {field}" for limit in LENGTHS if len(summary) > limit),
        *(f"names {count}" for count in range(min(len(names), 4))),
        f"place {field} {_sentences_before(word, analysis)}",
        f"form {form} {field}",
        f"verb {word.is_verb} {field} {depth}",
        f"link {word.dep if word.head in quoted else ''}",
        f"position {min(quoted.index(word) // 5, 3) if word in quoted else 0}",
        f"opens {first.tag}",
        f"opens with party {opens_with_party} {field}",
        f"parties {min(len(parties), 2)}",
        f"figure {any(w.tag == 'CD' and w.index not in analysis.in_timex for w in quoted)}",
        f"stated {anchors.dates[word].expression is not None}",
        f"reads well {summariser.reads_well(word)}",
        *(f"has {mark}" for mark in "…[?" if mark in summary),
        f"quotation {summary[0] in QUOTATION_MARKS}",
        f"speaks {any(one.lower in {'i', 'we', 'you', 'your'} for one in quoted)}",
    ]
    return list(prefixed("clarity", features))


def _sentences_before(word: Word, analysis: Analysis) -> int:
    """Counts up to three."""
    earlier = islice(analysis.document.sentences, word.sentence.index)
    return len(list(islice((s for s in earlier if s.field == "text" and not s.is_dateline), 3)))
