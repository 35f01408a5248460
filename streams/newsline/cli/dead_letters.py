"""The commands that show dead letters, send them again and dismiss them."""

from typing import Annotated

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import Refusals, print_json, tell
from newsline.cli.progress import wait_with_progress
from newsline.cli.servers import open_broker
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError

app = typer.Typer(
    name="dead-letters",
    help="List, resend and dismiss records that a stage could not process.",
    no_args_is_help=True,
)


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """List the dead letters and why each one failed."""
    from newsline.broker.resending import waiting_letters

    letter = None
    with open_broker(namespace) as broker:
        for letter in waiting_letters(broker):
            if form == "json":
                print_json(letter)
            else:
                typer.echo(printable(f"{letter.id}  {letter}"))
    if letter is None:
        tell("There are no dead letters.")


@app.command()
def resend(
    articles: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="Only the dead letters with these ids or articles."),
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait until they are processed, and list any that fail.")
    ] = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Send dead letters back to their stages, with their original timestamps."""
    from newsline.broker import resending

    refusals = Refusals()
    with open_broker(namespace) as broker:
        earlier = set(resending.waiting_letters(broker))
        for article in sorted(
            set(articles or ()) - {name for one in earlier for name in (one.article, one.id)}
        ):
            refusals(InputError(f"there is no dead letter for the article {article!r}"))
        outcome = resending.resend(broker, articles or ())
        for letter in outcome.unfit:
            refusals(InputError(f"{letter} (not resent: the original record is incomplete)"))
        tell(f"Sent {counted(outcome.count, 'dead letter')} again.")
        if wait and outcome.count:
            wait_with_progress(broker)
            for letter in resending.waiting_letters(broker):
                if letter not in earlier:
                    refusals(InputError(str(letter)))
    refusals.exit_if_any()


@app.command()
def show(
    id_: Annotated[
        str, typer.Argument(metavar="ID", help="The dead letter's or its article's id.")
    ],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print a dead letter with its whole record, as JSON."""
    from newsline.broker.resending import whole_letter

    with open_broker(namespace) as broker:
        if (letter := whole_letter(broker, id_)) is None:
            raise InputError(f"There is no dead letter with the id {id_!r}.")
    print_json(letter)


@app.command()
def dismiss(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Dead letters' or articles' ids.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Dismiss every dead letter.")] = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Delete dead letters without sending them again."""
    from newsline.broker import resending

    if bool(names) == every:
        raise typer.BadParameter("give either ids or --all")
    refusals = Refusals()
    with open_broker(namespace) as broker:
        known = {
            name for one in resending.waiting_letters(broker) for name in (one.article, one.id)
        }
        for name in sorted(set(names or ()) - known):
            refusals(InputError(f"there is no dead letter for {name!r}"))
        tell(f"Dismissed {counted(resending.dismiss(broker, names or ()), 'dead letter')}.")
    refusals.exit_if_any()
