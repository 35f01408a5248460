import random

import pytest

from newsline.methods import load_method
from newsline_models.records import Article

VOCABULARY = (
    "Varnholt|Steel|Inc.|Ida Marsh|Mr|CEO|Co-founder|X2|900-200ER|(NAB)|İİ|Straße|Søren|東京|"
    "closed|said|denied that|plans to|was|will|not|no longer|if|nearly|selling|merger|"
    "it|its|she|they|both|we|the|of|and|by|who|the company|on Friday|March 7|2025|"
    "'s|’|\"|“|,|.|?|:|-|—|(|)|&|$|%|🙂|e\u0301|\u200b|\ufeff|\x00|\u202e|\t|\n|\n\n|\r\n|"
    "OSLO (AP) -|UPDATE 1-|By Sam Reed\n\n|https://example.org/a?b=1"
)
PIECES = [*VOCABULARY.split("|"), "x" * 250]


def odd_text(rng, most):
    pieces = rng.choices(PIECES, k=rng.randrange(most))
    return "".join(piece + rng.choice(("", " ", " ", " ", " ")) for piece in pieces)


@pytest.mark.parametrize("seed", range(4))
def test_odd_text_is_annotated_with_offsets_that_match_it(parser, seed):
    rng = random.Random(seed)
    annotations = []
    for number in range(25):
        title, text = odd_text(rng, 10), odd_text(rng, 60)
        article = Article(id=str(number), title=title, text=text, published="2025-03-14")
        document = parser.parse(title, text)
        found = load_method().annotator.annotate_parsed(article, document)
        for item in (*found.events, *found.timexes):
            assert getattr(article, item.field)[item.start : item.end] == item.text
        for passage in found.passages:
            assert getattr(article, passage.field).startswith(passage.text, passage.start)
        assert all(event.summary and 0 <= event.salience <= 1 for event in found.events)
        annotations.append(found)
    for timeline in load_method().timelines(annotations):
        assert timeline.entity.id
        for mention in (mention for event in timeline.events for mention in event.mentions):
            assert mention.sentence.startswith(mention.trigger, mention.offset)
