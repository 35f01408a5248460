"""Slims the trained encoder with the help of some training articles, and writes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from newsline_models.annotate.english.analyser import analyse, interest_of
from newsline_models.annotate.english.encoder.reading import Inputs, inputs_of
from newsline_models.annotate.english.encoder.windows import windows_of
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.records import Article
from newsline_models.training.encoder.graph import write_graph
from newsline_models.training.encoder.slimming import slim
from newsline_models.training.encoder.weights import Weights

SAMPLE_ARTICLES = 180


def export(
    weights: Weights, articles: Sequence[Article], parser: Parser, tokenizer: Tokenizer, path: Path
) -> None:
    sample = articles[:: max(len(articles) // SAMPLE_ARTICLES, 1)]
    windows = [one for article in sample for one in _windows(article, parser, tokenizer)]
    write_graph(weights, slim(weights, windows), path)


def _windows(article: Article, parser: Parser, tokenizer: Tokenizer) -> Iterator[Inputs]:
    analysis = analyse(parser.parse(article.title, article.text), article.published)
    interest = interest_of(analysis)
    return (inputs_of(window, interest) for window in windows_of(analysis.document, tokenizer))
