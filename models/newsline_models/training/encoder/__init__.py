"""Fine-tunes the encoder on the model-labelled news events and on the TDG corpus.

This has two stages. The first leaves out the held-out articles, so that its encoder can show how
often it errs on new text. The second goes on with all the articles, and its encoder is then
distilled into a narrower one, for speed.
"""

from __future__ import annotations

import gzip
from collections.abc import Callable
from pathlib import Path

from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.tdg import read_timed_texts
from newsline_models.models import ENCODER_FILE, TOKENIZER_FILE
from newsline_models.training.encoder.examples import news_examples, timed_examples
from newsline_models.training.encoder.labels import read_labelled, read_training_articles
from newsline_models.training.encoder.preview import fit_preview
from newsline_models.training.encoder.unlabelled import sample_of, unlabelled_windows
from newsline_models.training.encoder.written import read_written

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WRITTEN_EPOCHS = 3  # the later ones leave out the written articles, which are tidier than real news
SECOND_EPOCHS, SECOND_PACE = 2, 0.7


def train_encoder(
    corpora: Path,
    parser: Parser,
    base: str | None,
    out: Path,
    on_step: Callable[[int, int], object],
    *,
    first_stage_only: bool = False,
) -> None:
    """`base` is a folder that holds the pretrained model. Without it, that is downloaded."""
    # These import PyTorch and onnx, which nothing else needs.
    from newsline_models.training.encoder.distillation import distilled
    from newsline_models.training.encoder.fitting import fit, load_tokenizer, pretrained
    from newsline_models.training.encoder.graph import write_graph
    from newsline_models.training.encoder.network import weights_of

    tokenizer, network = load_tokenizer(base or PRETRAINED), pretrained(base or PRETRAINED)
    articles = [
        (article, labels)
        for article, labels in read_labelled(corpora)
        if not (labels.held_out and first_stage_only)
    ]
    labelled = [
        (news_examples(article, labels, parser, tokenizer), labels.held_out)
        for article, labels in articles
    ]
    news = [examples for examples, is_held_out in labelled if not is_held_out]
    practice = list(read_written(parser.models))
    written = [news_examples(*one, parser, tokenizer) for one in practice]
    texts = read_timed_texts(corpora / "tdg")
    timed = [example for text in texts for example in timed_examples(text, parser, tokenizer)]
    fit(network, [*[news + written] * WRITTEN_EPOCHS, news], timed, on_step)
    if first_stage_only:
        windows = list(unlabelled_windows((one for one, _ in articles), parser, tokenizer))
    else:
        everything = [examples for examples, _ in labelled]
        fit(network, [everything] * SECOND_EPOCHS, timed, on_step, SECOND_PACE)
        unlabelled = [*read_training_articles(corpora), *(one for one, _ in practice)]
        windows = list(unlabelled_windows(unlabelled, parser, tokenizer))
        network = distilled(network, windows, on_step)
    weights = weights_of(network)
    write_graph(weights, fit_preview(weights, sample_of(windows)), out / ENCODER_FILE)
    (out / TOKENIZER_FILE).write_bytes(gzip.compress(tokenizer.to_str().encode(), mtime=0))
