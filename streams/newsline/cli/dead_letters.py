"""The commands that show dead letters, and send them again."""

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
    help="List and resend records that a stage could not process.",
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
                typer.echo(printable(str(letter)))
    if letter is None:
        tell("There are no dead letters.")


@app.command()
def resend(
    articles: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ARTICLE_ID]...", help="Resend only these articles' dead letters."),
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
        for article in sorted(set(articles or ()) - {letter.article for letter in earlier}):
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
