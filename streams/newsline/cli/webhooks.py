"""The commands that edit and show the webhooks."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsline.cli.options import Format, Main, Namespace, Once, Types, Watched, With
from newsline.cli.output import print_json, tell
from newsline.cli.servers import configuring, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from newsline.store.webhooks import WebhookHealth

SECRET_VARIABLE = "NEWSLINE_WEBHOOK_SECRET"  # not a flag, which the process list would reveal
MAX_ENTITIES_SHOWN = 5

app = typer.Typer(
    name="webhook", help="Send updates to your own server, or to a chat.", no_args_is_help=True
)


@app.command()
def add(
    url: Annotated[str, typer.Argument(metavar="URL", help="Where to POST each update.")],
    names: Annotated[
        list[str] | None,
        typer.Option("--entity", metavar="NAME", help="Only this entity. May be repeated."),
    ] = None,
    main: Main = False,
    types: Types = None,
    party: With = None,
    watchlist: Watched = False,
    once: Once = False,
    min_salience: Annotated[
        float, typer.Option(min=0, max=1, help="Only events at least this salient.")
    ] = 0.0,
    form: Annotated[
        Literal["json", "slack"],
        typer.Option("--format", help="json: updates. slack: text for a Slack-style webhook."),
    ] = "json",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Add a webhook, and print its signing secret unless NEWSLINE_WEBHOOK_SECRET is set."""
    from newsline.delivery.lookup import close_matches, entity_ids
    from newsline.store.entities import read_listings
    from newsline.webhooks.catalog import add_webhook

    with configuring(namespace) as store:
        added = add_webhook(
            store,
            url,
            trusted=True,
            entities=names or (),
            min_salience=min_salience,
            main=main,
            types=types or (),
            party=party,
            watchlist=watchlist,
            once=once,
            form=form,
            secret=os.environ.get(SECRET_VARIABLE) or None,
        )
        name = f"webhook {added.id} at {added.origin}"
        tell(f"Added {name}." if added.new else f"Already sending to {name}.")
        if added.secret:
            tell("This is its signing secret, which is not shown again:")
            typer.echo(added.secret)
        for id_, listing in read_listings(
            store, [*added.entities, *entity_ids(store, [party] if party else [])]
        ).items():
            if not listing.events:
                tell(f"{id_!r} has no events yet.{close_matches(store, id_)}")


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Show each webhook with its health."""
    from newsline.store.webhooks import health

    with open_store(namespace) as store:
        webhooks = health(store)
    if not webhooks and form == "text":
        tell("There are no webhooks. Add one with `newsline webhook add URL`.")
    for webhook in webhooks:
        if form == "json":
            print_json(webhook)
        else:
            typer.echo(f"{webhook.id}  {webhook.origin}")
            for line in health_lines(webhook):
                typer.echo(f"{'':<14}{printable(line)}")


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="ID", help="The webhook's id or whole address.")],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Stop sending to a webhook. Updates that are still waiting for it are dropped."""
    from newsline.webhooks.catalog import remove_webhook

    with configuring(namespace) as store:
        removed = remove_webhook(store, name)
    tell(f"Removed webhook {removed.id} at {removed.origin}.")


def health_lines(webhook: "WebhookHealth") -> Iterator[str]:
    scope = ["the watchlist"] * webhook.watchlist + list(webhook.entities[:MAX_ENTITIES_SHOWN])
    names = ", ".join(scope) or "all entities"
    if more := webhook.entities[MAX_ENTITIES_SHOWN:]:
        names += f" and {len(more):,} more"
    filters = (
        "once each" if webhook.once and webhook.format == "json" else "",
        "main events" if webhook.main else "",
        " or ".join(webhook.types),
        f"with {webhook.party}" if webhook.party else "",
        f"salience from {webhook.min_salience:g}" if webhook.min_salience else "",
    )
    yield ", ".join([f"{webhook.format} for {names}", *filter(None, filters)])
    if webhook.last_success:
        yield f"last success {webhook.last_success}, {counted(webhook.delivered, 'message')} sent"
    else:
        yield "nothing delivered yet"
    if webhook.waiting_since:
        yield f"updates waiting since {webhook.waiting_since}"
    if webhook.last_error:
        yield f"last error {webhook.last_error_at}: {webhook.last_error}"
    if webhook.failures:
        next_try = webhook.next_try or "now"
        yield f"{counted(webhook.failures, 'failure')} in a row, next try {next_try}"
    if webhook.resets:
        yield f"{counted(webhook.resets, 'reset')}, last {webhook.last_reset}"
