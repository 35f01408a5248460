"""The command that rebuilds the models."""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from newsline.cli.options import Namespace
from newsline.cli.output import Refusals, tell
from newsline.cli.running import interrupt_on_signals
from newsline.settings import DEFAULT_NAMESPACE
from newsline.training.plan import Model, Step, check_inputs, in_order, untrainable
from newsline_models.errors import NewslineError
from newsline_models.models import SETTING


def train(
    corpora: Annotated[
        Path, typer.Argument(metavar="CORPORA", help="The folder of training corpora.")
    ],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", file_okay=False, help="Where to write the full set of models."),
    ],
    only: Annotated[
        list[Model] | None, typer.Option(help="Train only this model. May be repeated.")
    ] = None,
    topics_from: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="A Wikipedia dump, lines of text, or your own articles."),
    ] = None,
    lexicon_from: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A WordNet 3.0 database, instead of a download."),
    ] = None,
    vectors_from: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="spaCy's en_core_web_lg, instead of a download."),
    ] = None,
    encoder_from: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="A copy of all-MiniLM-L6-v2, instead of a download."),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Rebuild the models from the corpora."""
    from newsline.training.sources import source_of, topic_texts
    from newsline.training.staging import staged

    skipped = {} if only or encoder_from else untrainable(corpora)
    models = [model for model in in_order(only or ()) if model not in skipped]
    chosen = {
        Model.LEXICON: lexicon_from,
        Model.VECTORS: vectors_from,
        Model.ENCODER: encoder_from,
        Model.TOPICS: topics_from,
    }
    for name, source in chosen.items():
        if source is not None and name not in models:
            raise typer.BadParameter(f"--{name}-from has no effect without --only {name}")
    check_inputs(corpora, [model for model in models if model != Model.TOPICS or not topics_from])
    for model, reason in skipped.items():
        tell(f"Not training {model}; the present one is kept. {reason}")
    interrupt_on_signals()
    refusals = Refusals()
    with staged(out) as stage, TemporaryDirectory() as scratch:
        texts = topic_texts(topics_from, Path(scratch), refusals) if topics_from else None
        given = {Model.LEXICON: lexicon_from, Model.VECTORS: vectors_from, Model.TOPICS: texts}
        steps = [
            Step(
                model, str(corpora), str(source_of(model, corpora, given.get(model))), encoder_from
            )
            for model in models
        ]
        _run(steps, stage, out)
    tell(f"The models are in {out}. To use them, set {SETTING}={out.absolute()}")
    refusals.exit_if_any()


def _run(steps: Sequence[Step], stage: Path, out: Path) -> None:
    from newsline.cli.training_step import run_step

    for number, step in enumerate(steps, start=1):
        tell(f"Training {step.model} ({number} of {len(steps)})")
        start = time.monotonic()
        if not run_step(step, stage):
            raise NewslineError(f"Training {step.model} failed, so nothing was written to {out}.")
        tell(f"Trained {step.model} in {time.monotonic() - start:.0f} s")
