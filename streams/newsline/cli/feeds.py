"""The commands that edit and show the feeds."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import Refusals, print_json, tell
from newsline.cli.servers import configuring, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError

if TYPE_CHECKING:
    from newsline.store.feeds import FeedHealth

app = typer.Typer(name="feed", help="Follow RSS, Atom and JSON feeds.", no_args_is_help=True)


@app.command()
def add(
    url: Annotated[str, typer.Argument(metavar="URL", help="The address of a feed or its site.")],
    check: Annotated[bool, typer.Option(help="Check for a feed there before adding it.")] = True,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Add a feed. It is polled at once."""
    from newsline.feeds.catalog import add_feed

    with configuring(namespace) as store:
        added = add_feed(store, url, trusted=True, check=check)
    name = printable(f"{added.url} ({added.title})" if added.title else added.url)
    login = " It now uses the login that you gave." * added.new_login
    tell(f"Added {name}." if added.new else f"Already following {name}.{login}")
    if added.warning:
        tell(f"Warning: The feed is not responding: {added.warning}. Polling will keep trying.")


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Show each feed with its health."""
    from newsline.store.feeds import health

    with open_store(namespace) as store:
        feeds = health(store)
    if not feeds and form == "text":
        tell("There are no feeds. Add one with `newsline feed add URL`.")
    for feed in feeds:
        if form == "json":
            print_json(feed)
        else:
            typer.echo(f"{feed.id}  {printable(feed.url)}")
            for line in (feed.title, *health_lines(feed)):
                if line:
                    typer.echo(f"{'':<14}{printable(line)}")


@app.command()
def remove(
    url: Annotated[str, typer.Argument(metavar="URL", help="The feed's address or id.")],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Stop polling a feed. Its articles are kept."""
    from newsline.feeds.catalog import remove_feed

    with configuring(namespace) as store:
        tell(f"Removed {remove_feed(store, url).url}.")


@app.command("import")
def import_(
    path: Annotated[str, typer.Argument(metavar="OPML", help="A file, or - for stdin.")],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Add the feeds that a feed reader has exported."""
    from newsline.feeds.catalog import import_feeds
    from newsline.feeds.opml import MAX_OPML_BYTES

    with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        content = file.read(MAX_OPML_BYTES + 1)
    with configuring(namespace) as store:
        try:
            imported = import_feeds(store, content, trusted=True)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    refusals = Refusals()
    for refusal in imported.refused:
        refusals(InputError(f"{path}, {refusal}"))
    known = f"; {imported.known:,} had been added before" if imported.known else ""
    tell(f"Added {counted(imported.added, 'feed')}{known}.")
    refusals.exit_if_any()


def health_lines(feed: "FeedHealth") -> Iterator[str]:
    if feed.moved_to:
        yield f"now at {feed.moved_to}"
    if feed.last_success or feed.last_error:
        teasers = f" ({feed.teasers:,} as a teaser only)" if feed.teasers else ""
        sent = f"{counted(feed.sent, 'article')} sent{teasers}"
        yield f"last success {feed.last_success or 'never'}, {sent}"
    else:
        yield "not polled yet"
    if feed.last_error:
        yield f"last error {feed.last_error_at}: {feed.last_error}"
    if feed.failures:
        yield f"{counted(feed.failures, 'failure')} in a row, next try {feed.next_poll or 'now'}"
    if feed.state == "refused":
        yield "every item is refused"
    if feed.refused:
        yield f"{counted(feed.refused, 'item')} refused, last: {feed.last_refusal}"
    if feed.last_page_error:
        yield f"last page not used: {feed.last_page_error}"
