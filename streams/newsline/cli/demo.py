"""The command that plays a sample of invented news through a temporary service."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from newsline.cli.options import Namespace
from newsline.cli.output import Refusals, print_timeline, text_width
from newsline.cli.printers import UpdatePrinter
from newsline.cli.running import interrupt_on_signals
from newsline.settings import DEFAULT_NAMESPACE, Settings
from newsline_models.records import Article

if TYPE_CHECKING:
    from newsline.broker.connection import Broker
    from newsline.service.up import Service
    from newsline.store.connection import Store

SAMPLE = Path(__file__).with_name("demo.jsonl")
SHOWN_TIMELINES = 3
BRIEF_SINCE = "2025-04-01"
NEXT_STEPS = """\
To do the same with your own articles:
  newsline build articles.jsonl     needs no servers
  newsline up                       then, in another terminal: ingest, brief, timeline, subscribe
The sample is in {sample}"""


def demo(namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Play sample news through a temporary Kafka and Redis, and show what comes out."""
    from newsline.broker.connection import Broker
    from newsline.service.up import running_service
    from newsline.store.connection import Store

    interrupt_on_signals()
    with tempfile.TemporaryDirectory(prefix="newsline-demo-") as home:
        # Start local servers even if NEWSLINE_KAFKA is set, to keep invented news out of real data.
        settings = Settings(home=Path(home), namespace=namespace)
        with (
            running_service(settings, "default", workers=1) as service,
            Broker(service.addresses.kafka, namespace) as broker,
            Store(service.addresses.redis, namespace) as store,
        ):
            _play(service, broker, store)
            _show_timelines(store)
            _show_brief(store)
    typer.echo(NEXT_STEPS.format(sample=SAMPLE))


def _play(service: "Service", broker: "Broker", store: "Store") -> None:
    from newsline.broker.sender import Sender
    from newsline.broker.waiting import wait_until_absorbed
    from newsline.sources.inputs import read_articles
    from newsline.store.subscription import Position, Subscription

    subscription, show = Subscription(store, [], Position()), UpdatePrinter("text")
    _heading("Updates, as the articles arrive (+ new, ~ changed, - removed)")
    seen = set()
    for article in read_articles(SAMPLE, Refusals()):
        typer.secho(_announcement(article, correction=article.id in seen), fg="magenta")
        seen.add(article.id)
        with Sender(broker) as sender:
            sender.send(article)
        wait_until_absorbed(broker, lambda *_: service.supervisor.poll())
        for update in subscription.read(wait_seconds=0):
            show(store, update)
        typer.echo()


def _announcement(article: Article, *, correction: bool) -> str:
    day = (article.updated or article.published or "")[: len("2025-03-07")]
    return f"> {day}, {article.source}{', correction' if correction else ''}: {article.title}"


def _show_timelines(store: "Store") -> None:
    from newsline.store.entities import known_entities
    from newsline.store.timelines import snapshot

    _heading("The busiest timelines")
    for entity in known_entities(store)[:SHOWN_TIMELINES]:
        if timeline := snapshot(store, entity.id):
            print_timeline(timeline, "text")


def _show_brief(store: "Store") -> None:
    from newsline.delivery.brief.documents import as_text
    from newsline.delivery.brief.outline import outline_of
    from newsline.delivery.brief.query import Query
    from newsline.delivery.brief.reading import BriefReader

    _heading(f"What is new across all names (newsline brief --since {BRIEF_SINCE})")
    query = Query.parse(since=BRIEF_SINCE)
    brief, upcoming = (BriefReader(store, q).read() for q in (query, Query.parse(upcoming=True)))
    typer.echo(as_text(outline_of(brief, query, upcoming=upcoming), text_width()))


def _heading(text: str) -> None:
    typer.secho(f"\n{text}\n{'=' * len(text)}\n", bold=True)
