"""The arguments and options that several commands share."""

from typing import Annotated, Literal

import typer

from newsline.settings import NAMESPACE
from newsline_models.methods import Method
from newsline_models.shipped import model_files


def _checked_namespace(name: str) -> str:
    if not NAMESPACE.fullmatch(name):
        raise typer.BadParameter(
            "use 1 to 64 letters, digits, '-' and '_', a letter or digit first"
        )
    return name


def _with_models(method: Method) -> Method:
    """A command that takes a method loads models, so a missing one is reported before any work."""
    model_files()
    return method


Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="JSON Lines or TimeML: files, folders, or - for stdin."),
]
Namespace = Annotated[
    str,
    typer.Option(
        envvar="NEWSLINE_NAMESPACE",
        callback=_checked_namespace,
        help="The prefix of the topics and Redis keys.",
    ),
]
MethodChoice = Annotated[
    Method,
    typer.Option(
        envvar="NEWSLINE_METHOD", callback=_with_models, help="How events are found and merged."
    ),
]
Format = Annotated[
    Literal["text", "json"], typer.Option("--format", help="With json, one record a line.")
]
