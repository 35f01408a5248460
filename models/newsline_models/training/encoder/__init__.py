"""Fine-tunes the encoder on the model-labelled news events and on the TDG corpus."""

from __future__ import annotations

import gzip
from collections.abc import Callable
from pathlib import Path

from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.tdg import read_timed_texts
from newsline_models.models import ENCODER_FILE, TOKENIZER_FILE
from newsline_models.training.encoder.examples import news_examples, timed_examples
from newsline_models.training.encoder.labels import read_labelled
from newsline_models.training.encoder.written import read_written

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"


def train_encoder(
    corpora: Path,
    parser: Parser,
    base: str | None,
    out: Path,
    on_step: Callable[[int, int], object],
) -> None:
    """`base` is a folder that holds the pretrained model. Without it, that is downloaded."""
    # These import PyTorch, which nothing else needs.
    from newsline_models.training.encoder.fitting import fit, load_tokenizer
    from newsline_models.training.encoder.network import export

    tokenizer = load_tokenizer(base or PRETRAINED)
    news = [
        news_examples(article, labels, parser, tokenizer)
        for article, labels in read_labelled(corpora)
        if not labels.held_out
    ]
    written = [news_examples(*one, parser, tokenizer) for one in read_written(parser.models)]
    texts = read_timed_texts(corpora / "tdg")
    timed = [example for text in texts for example in timed_examples(text, parser, tokenizer)]
    export(fit(news, written, timed, base or PRETRAINED, on_step), out / ENCODER_FILE)
    (out / TOKENIZER_FILE).write_bytes(gzip.compress(tokenizer.to_str().encode(), mtime=0))
