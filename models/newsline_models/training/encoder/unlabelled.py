"""Turns articles into the encoder's inputs as the annotator does, for steps without labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tokenizers import Tokenizer

from newsline_models.annotate.english.analyser import analyse, interest_of
from newsline_models.annotate.english.encoder.reading import MAX_WINDOWS, Inputs, inputs_of
from newsline_models.annotate.english.encoder.windows import windows_of
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.records import Article

SAMPLE_WINDOWS = 500  # enough for least squares


def unlabelled_windows(
    articles: Iterable[Article], parser: Parser, tokenizer: Tokenizer
) -> Iterator[Inputs]:
    for article in articles:
        analysis = analyse(parser.parse(article.title, article.text), article.published)
        interest = interest_of(analysis)
        for window in islice(windows_of(analysis.document, tokenizer), MAX_WINDOWS):
            yield inputs_of(window, interest)


def sample_of(windows: Sequence[Inputs]) -> Sequence[Inputs]:
    return windows[:: max(len(windows) // SAMPLE_WINDOWS, 1)]
