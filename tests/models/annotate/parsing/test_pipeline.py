from random import Random

import numpy as np
import pytest
import spacy

from newsline.local.language_model import language_model
from newsline_models.annotate.english.parsing import context
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.parsing.pipeline import OrdinaryPipeline, QuickPipeline

PIECES = [
    *("Varnholt Steel Ltd", "the Bank of England", "Mara Oduya", "New York", "the Quillon X200"),
    *("$4.5 million", "on March 3, 2025", "last week", "three", "U.S.", "German"),
    *("said", "sued", "bought", "in", "and", "of", ",", ".", ".", "(", "'s", '"'),
]
CROSSING = "A report came out on Monday that blamed the bank. Who did they sell the mill to?"


@pytest.fixture(scope="module")
def stock():
    return OrdinaryPipeline(spacy.load(language_model()))


@pytest.fixture(scope="module")
def quick():
    return QuickPipeline(spacy.load(language_model()))


def jumbled(seed):
    random = Random(seed)
    return [" ".join(random.choices(PIECES, k=random.randint(1, 25))) for _ in range(30)]


@pytest.mark.parametrize("seed", range(5))
def test_the_tags_trees_and_names_are_those_that_spacy_finds(stock, quick, seed):
    found, expected = quick.parse(jumbled(seed)), stock.parse(jumbled(seed))
    assert len(expected.names) > len(expected.lengths)
    assert found.tokens == expected.tokens
    assert found.heads == expected.heads
    assert found.names == expected.names
    assert np.allclose(found.context, expected.context, atol=1e-3)


def test_arcs_may_cross_as_they_do_in_spacy(stock, quick):
    found, expected = quick.parse([CROSSING]), stock.parse([CROSSING])
    arcs = [sorted(arc) for arc in enumerate(found.heads)]
    assert any(a < c < b < d for a, b in arcs for c, d in arcs)
    assert (found.tokens, found.heads) == (expected.tokens, expected.heads)


def test_the_vectors_do_not_depend_on_which_words_were_seen_before(quick, monkeypatch):
    quick.parse(jumbled(0))
    warm = quick.parse([CROSSING]).context
    monkeypatch.setattr(context, "CACHED_WORDS", 0)
    assert np.array_equal(quick.parse([CROSSING]).context, warm)


def test_the_parser_gives_the_same_words_without_the_shortcut(parser):
    random = Random(0)
    text = "\n\n".join(" ".join(random.choices(PIECES, k=20)) for _ in range(80))
    ordinary = Parser(language_model(), parser.models, shortcut=False)
    assert isinstance(ordinary.steps, OrdinaryPipeline)
    assert isinstance(parser.steps, QuickPipeline)
    found, expected = (
        [(w.label, w.opens_name, w.dep, w.sentence.index) for w in one.parse("", text).words]
        for one in (parser, ordinary)
    )
    assert found == expected
    assert ("ORG", True) in [one[:2] for one in found]
