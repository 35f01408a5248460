"""The commands that send and retract articles."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import DateOrderChoice, Fields, Namespace, Paths, field_mapping
from newsline.cli.output import Refusals, print_json, tell
from newsline.cli.progress import Progress, wait_with_progress
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.text import counted
from newsline.errors import ServerError, SetupError
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError
from newsline_models.records import Article

if TYPE_CHECKING:
    from newsline.delivery.precedence import Precedence

Wait = Annotated[bool, typer.Option("--wait", help="Wait until the timelines are up to date.")]


def ingest(
    paths: Paths,
    wait: Wait = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the articles instead; needs no server.")
    ] = False,
    field: Fields = None,
    date_order: DateOrderChoice = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Send articles. Sending an existing id again corrects that article."""
    from newsline.sources.inputs import read_articles

    refusals = Refusals()
    articles = read_articles(paths, refusals, fields=field_mapping(field), date_order=date_order)
    if dry_run:
        for article in articles:
            print_json(article)
    else:
        _send(articles, namespace, refusals, wait=wait)
    refusals.exit_if_any()


def _send(articles: Iterable[Article], namespace: str, refusals: Refusals, *, wait: bool) -> None:
    from newsline.broker.resending import letters_from
    from newsline.broker.sender import Sender
    from newsline.sources.dialect import Remarks
    from newsline.sources.shared_ids import REPLACING

    sent, awaited, remarks = 0, set(), Remarks()
    with open_broker(namespace) as broker:
        with Sender(broker) as sender, Progress() as progress, _precedence(namespace) as after:
            earlier_letters = broker.ends(broker.topics.dead_letters)
            for article in progress.track("Sending articles", articles):
                try:
                    timestamp = after.of_article(article)
                    if title := after.unrelated_title(article):
                        remarks.add(REPLACING, f"{article.id[:100]!r}, which was {title[:100]!r}")
                    sender.send(article, timestamp)
                except InputError as error:
                    refusals(error)
                    continue
                sent += 1
                if wait:
                    awaited.add(article.id)
        for line in remarks.lines():
            tell(f"Warning: {line}")
        tell(f"Sent {counted(sent, 'article')}.")
        if awaited:
            wait_with_progress(broker)
            failed = [
                one for one in letters_from(broker, earlier_letters) if one.article in awaited
            ]
            for letter in dict.fromkeys(failed):
                refusals(InputError(str(letter)))
            tell("The timelines are up to date.")


@contextmanager
def _precedence(namespace: str) -> "Iterator[Precedence]":
    from newsline.delivery.precedence import Precedence

    with ExitStack() as resources:
        store = None
        with suppress(ServerError, SetupError):  # a sender may have been told only of Kafka
            store = resources.enter_context(open_store(namespace))
        yield Precedence(store)


def retract(
    article_id: Annotated[str, typer.Argument(metavar="ARTICLE_ID")],
    wait: Wait = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Withdraw an article from every timeline."""
    from newsline.broker.sender import Sender
    from newsline.sources.record import MAX_LABEL_CHARACTERS, clean_id
    from newsline.store.articles import was_seen

    article_id = clean_id(article_id)
    if not 0 < len(article_id) <= MAX_LABEL_CHARACTERS:
        raise typer.BadParameter(f"an id must have 1 to {MAX_LABEL_CHARACTERS:,} characters")
    with open_broker(namespace) as broker:
        with Sender(broker) as sender, _precedence(namespace) as after:
            sender.retract(article_id, after.of_retraction(article_id))
        tell(f"Sent the retraction of {article_id!r}.")
        if wait:
            wait_with_progress(broker)
            with open_store(namespace) as store:
                seen = was_seen(store, article_id)
            tell("The timelines are up to date." if seen else "Warning: No article has that id.")
