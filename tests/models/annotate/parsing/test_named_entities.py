from random import Random

import pytest
import spacy

from newsline.local.language_model import language_model
from newsline_models.annotate.english.parsing.named_entities import NameFinder
from newsline_models.annotate.english.parsing.parser import Parser

PIECES = [
    *("Varnholt Steel Ltd", "the Bank of England", "Mara Oduya", "New York", "the Quillon X200"),
    *("$4.5 million", "on March 3, 2025", "last week", "three", "U.S.", "German"),
    *("said", "sued", "bought", "in", "and", "of", ",", ".", ".", "(", "'s", '"'),
]


@pytest.fixture(scope="module")
def stock():
    return spacy.load(language_model())


@pytest.fixture(scope="module")
def ours():
    nlp = spacy.load(language_model())
    return nlp, NameFinder(nlp)


@pytest.mark.parametrize("seed", range(5))
def test_the_names_are_those_that_spacy_finds(stock, ours, seed):
    random, (nlp, finder) = Random(seed), ours
    texts = [" ".join(random.choices(PIECES, k=random.randint(1, 25))) for _ in range(30)]
    expected, words = [], 0
    for doc in stock.pipe(texts):
        expected += [(words + name.start, words + name.end, name.label_) for name in doc.ents]
        words += len(doc)
    assert len(expected) > len(texts)
    assert finder.names(list(nlp.pipe(texts))) == expected


def test_the_parser_gives_the_same_names_without_the_shortcut(parser):
    random = Random(0)
    text = "\n\n".join(" ".join(random.choices(PIECES, k=20)) for _ in range(80))
    ordinary = Parser(language_model(), parser.models, shortcut=False)
    assert "ner" in ordinary.nlp.pipe_names
    assert "ner" not in parser.nlp.pipe_names
    found, expected = (
        [(word.label, word.opens_name) for word in one.parse("", text).words]
        for one in (parser, ordinary)
    )
    assert found == expected
    assert ("ORG", True) in found
