"""The commands that edit and show the digests."""

import os
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsline.cli.options import Format, Namespace, Types, With, Words
from newsline.cli.output import print_json, tell
from newsline.cli.servers import configuring, open_store
from newsline.cli.webhooks import SECRET_VARIABLE
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.errors import ServerError
from newsline.settings import DEFAULT_NAMESPACE, variable

if TYPE_CHECKING:
    from newsline.store.digests import DigestHealth

SEND_SECONDS, PAUSE_SECONDS = 60.0, 0.2

DigestId = Annotated[str, typer.Argument(metavar="ID", help="As `digest list` shows it.")]

app = typer.Typer(
    name="digest", help="Get the brief every day or week, by mail or webhook.", no_args_is_help=True
)


@app.command()
def add(
    to: Annotated[
        list[str], typer.Argument(metavar="TO...", help="Mail addresses, or one webhook's address.")
    ],
    at: Annotated[str, typer.Option(metavar="TIME", help="The time of day, such as 07:30.")],
    time_zone: Annotated[str, typer.Option(metavar="ZONE", help="Such as Europe/Berlin or UTC.")],
    weekday: Annotated[
        str | None,
        typer.Option("--weekly", metavar="DAY", help="Only on this day, such as monday."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--entity", metavar="NAME", help="This entity, not the watchlist. May be repeated."
        ),
    ] = None,
    types: Types = None,
    party: With = None,
    text: Words = "",
    form: Annotated[
        Literal["json", "slack"] | None,
        typer.Option("--format", help="For a webhook: json, the default, or slack."),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Add a digest. For a webhook, print its secret unless NEWSLINE_WEBHOOK_SECRET is set."""
    from newsline.delivery.brief.query import Query
    from newsline.delivery.brief.reading import BriefReader
    from newsline.digests.catalog import add_digest

    with configuring(namespace) as store:
        added = add_digest(
            store,
            to,
            trusted=True,
            at=at,
            zone=time_zone,
            weekday=weekday,
            entities=names or (),
            types=types or (),
            party=party,
            text=text,
            form=form,
            secret=os.environ.get(SECRET_VARIABLE) or None,
        )
        name = f"digest {added.id} to {', '.join(added.to)}"
        tell(
            f"{'Added' if added.new else 'Already sending'} {name}. The next is due at {added.due}."
        )
        for warning in BriefReader(store, Query.parse(names or (), party=party)).unknown_names():
            tell(f"Warning: {warning}")
    if added.secret:
        tell("This is its signing secret, which is not shown again:")
        typer.echo(added.secret)
    if "://" not in to[0] and not variable("SMTP"):
        tell("`up` or `serve` needs NEWSLINE_SMTP and NEWSLINE_SMTP_FROM to send it.")
    tell(f"To try it now: newsline digest send {added.id}")


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Show each digest with its health."""
    from newsline.store.digests import health

    with open_store(namespace) as store:
        digests = health(store)
    if not digests and form == "text":
        tell("There are no digests. Add one with `newsline digest add`.")
    for digest in digests:
        if form == "json":
            print_json(digest)
        else:
            typer.echo(f"{digest.id}  {', '.join(digest.to)}")
            for line in health_lines(digest):
                typer.echo(f"{'':<14}{printable(line)}")


@app.command()
def send(id_: DigestId, namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Have the running server send a digest now, and wait for the outcome."""
    from newsline.digests.catalog import make_due, state_of

    with open_store(namespace) as store:
        before, deadline = state_of(store, id_), time.monotonic() + SEND_SECONDS
        make_due(store, id_)
        while time.monotonic() < deadline:
            if (now := state_of(store, id_)).failures > before.failures:
                raise ServerError(f"The digest failed: {now.last_error}")
            if now.delivered > before.delivered:
                return tell(f"Sent. The next is due at {now.due}.")
            time.sleep(PAUSE_SECONDS)
    raise ServerError("No server has sent it yet. It is sent as soon as `up` or `serve` runs.")


@app.command()
def remove(id_: DigestId, namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Stop sending a digest."""
    from newsline.digests.catalog import remove_digest

    with configuring(namespace) as store:
        remove_digest(store, id_)
    tell(f"Removed digest {id_}.")


def health_lines(digest: "DigestHealth") -> Iterator[str]:
    days = f"{digest.weekday.title()}s" if digest.weekday else "daily"
    scope = ", ".join(digest.entities) or "the watchlist"
    filters = " or ".join(digest.types), digest.party and f"with {digest.party}", digest.text
    head = f"{digest.format} {days} at {digest.at} {digest.time_zone}, for {scope}"
    yield ", ".join([head, *filter(None, filters)])
    sent = f"{counted(digest.delivered, 'digest')} sent, the last at {digest.last_success}"
    yield f"{sent if digest.delivered else 'nothing sent yet'}; due at {digest.due}"
    if digest.last_error:
        yield f"last error {digest.last_error_at}: {digest.last_error}"
    if digest.failures:
        next_try = f", next try {digest.next_try}" if digest.next_try else ""
        yield f"{counted(digest.failures, 'failure')} in a row{next_try}"
