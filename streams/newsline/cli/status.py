"""The command that says how the service is doing."""

from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import print_json
from newsline.cli.progress import wait_with_progress
from newsline.cli.servers import open_cluster, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from newsline.delivery.status import Status


def status(
    form: Format = "text",
    wait: Annotated[bool, typer.Option("--wait", help="First wait until there is no lag.")] = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Show lag, counts and dead letters."""
    from newsline.delivery.status import read_status

    with open_store(namespace) as store, open_cluster(namespace) as cluster:
        found = read_status(cluster, store)
        while wait and found.lag:
            wait_with_progress(cluster)
            found = read_status(cluster, store)
    if form == "json":
        print_json(found)
    else:
        typer.echo(_text(found))


def _text(status: "Status") -> str:
    rows = [
        ("Namespace", status.namespace),
        ("Method", status.fingerprint or "none: no worker has run yet"),
        ("Kafka", status.kafka),
        ("Redis", status.redis),
        ("Articles", f"{status.articles:,}"),
        ("Entities", f"{status.entities:,}"),
        ("Events", f"{status.events:,}"),
        *(
            (name.title(), f"lag {stage.lag:,}, {counted(stage.workers, 'worker')}")
            for name, stage in status.stages.items()
        ),
        ("Dead letters", f"{status.dead_letters:,}"),
        *(("", str(letter)) for letter in status.latest_dead_letters),
    ]
    return "\n".join(f"{label:<14}{printable(value)}" for label, value in rows)
