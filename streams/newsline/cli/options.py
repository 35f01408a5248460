"""The arguments and options that several commands share."""

from typing import Annotated, Literal

import typer

from newsline.settings import NAMESPACE
from newsline.sources.fields import check_mapping
from newsline.sources.times import DateOrder
from newsline_models.errors import InputError
from newsline_models.methods import Method
from newsline_models.shipped import model_files


def _checked_namespace(name: str) -> str:
    if not NAMESPACE.fullmatch(name):
        raise typer.BadParameter(
            "use 1 to 64 letters, digits, '-' and '_', a letter or digit first"
        )
    return name


def field_mapping(pairs: list[str] | None) -> dict[str, str]:
    return {field.strip(): name for field, _, name in (pair.partition("=") for pair in pairs or ())}


def _checked_fields(pairs: list[str] | None) -> list[str] | None:
    try:
        check_mapping(field_mapping(pairs))
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    return pairs


def _with_models(method: Method) -> Method:
    """A command that takes a method loads models, so a missing one is reported before any work."""
    model_files()
    return method


Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...",
        help="Files, folders, or - for stdin: JSON Lines, JSON, CSV, TSV, text, HTML, feeds, "
        "TimeML or WARC, gzipped or not.",
    ),
]
Fields = Annotated[
    list[str] | None,
    typer.Option(
        "--field",
        metavar="FIELD=NAME",
        callback=_checked_fields,
        help="Your input's name for a field, such as text=story. May be repeated.",
    ),
]
DateOrderChoice = Annotated[
    DateOrder | None,
    typer.Option(help="Whether 03/04/2025 starts with the day (dmy) or the month (mdy)."),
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
