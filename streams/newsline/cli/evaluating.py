"""The command that measures a method on the timeline task."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsline.cli.options import Format, MethodChoice, Namespace
from newsline.cli.output import print_json, tell
from newsline.cli.progress import Progress
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from newsline.offline.evaluation import Report


def evaluate(
    corpus: Annotated[
        Path,
        typer.Argument(
            metavar="DIR",
            help="A folder with track_a or track_b, entities.txt and optionally gold.",
        ),
    ],
    track: Annotated[
        Literal["a", "b"],
        typer.Option(case_sensitive=False, help="a: raw text. b: text with the events marked."),
    ],
    method: MethodChoice = "default",
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="OUT", file_okay=False, help="Write one file per entity here."
        ),
    ] = None,
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run a method on a SemEval-2015 Task 4 corpus, and score its timelines."""
    from newsline.methods import load_method
    from newsline.offline.evaluation import read_task, run_task, score_task, write_timelines

    task, gold = read_task(corpus, track), corpus / "gold"
    if out is None and not gold.is_dir():
        raise typer.BadParameter(f"there is no {gold} to score against, so --out is needed")
    if out is not None and out.resolve() == gold.resolve():
        raise typer.BadParameter("--out would overwrite the gold timelines")
    with Progress() as progress:
        documents = list(task.documents)
        tracked = progress.track("Annotating articles", documents, len(documents))
        timelines = run_task(replace(task, documents=tracked), load_method(method))
    if out is not None:
        write_timelines(timelines, out)
        tell(f"Wrote {counted(len(timelines), 'timeline')} to {out}")
    if not gold.is_dir():
        tell(f"Nothing is scored, as there is no {gold}")
    elif form == "json":
        print_json(score_task(gold, timelines))
    else:
        typer.echo(_table(score_task(gold, timelines)))


def _table(report: "Report") -> str:
    rows = [(printable(entity), score) for entity, score in report.entities.items()]
    rows += [("Merged pairs", report.merged_pairs), ("Total", report.total)]
    width = max(len(name) for name, _ in rows)
    lines = [f"{n:<{width}}  {s.precision:9.2f}  {s.recall:6.2f}  {s.f1:6.2f}" for n, s in rows]
    return "\n".join(
        [f"{'Entity':<{width}}  Precision  Recall      F1", *lines[:-2], "", *lines[-2:]]
    )
