"""Kafka's inner topics are trimmed along with the retention, and a rebuild still gives the same."""

import time
from datetime import UTC, datetime, timedelta

from newsline.broker.partitions import sending
from newsline.formats.horizon import Horizon
from newsline.store.recovery import read_trimmed
from newsline.upgrade.trimming import trim_topics
from streams.commands import eventually
from streams.conveyor import stored_timelines
from streams.producers import produce
from streams.snapshots import restore_snapshot
from streams.stories import NEWS, Entry, closure

LOG_PARSING = """
import pathlib
from newsline_models.annotate.english.annotator import EnglishAnnotator as Annotator
def logged(self, article, works=Annotator.annotate):
    with pathlib.Path(__file__).with_name("parsed").open("a") as log:
        print(article.id, file=log)
    return works(self, article)
Annotator.annotate = logged
"""


def test_only_what_has_expired_is_deleted_and_a_rebuild_parses_nothing(shell, store, broker):
    (shell.folder / "sitecustomize.py").write_text(LOG_PARSING)
    shell.env |= {"PYTHONPATH": str(shell.folder), "NEWSLINE_TRIM_TOPICS": "true"}
    long_ago, plan = round(time.time() - 90 * 86400) * 1000, NEWS[3]  # the plan is for 2099
    broker.create_topics()
    expired = [closure(f"a{day}", day=day) for day in range(1, 20, 2)]
    produce(broker, [Entry(one.id, long_ago, one) for one in (*expired, plan)])
    with shell.start("worker", "--retention-days", 30, until="runs"):
        shell.run("watch", "add", "Planes", "--alias", "Boeing")
        shell.run("status", "--wait")
        store.call("DEL", store.keys.sweep(str(datetime.now(UTC).date() - timedelta(30))))
        eventually(lambda: shell.json("status")[0]["articles"] == 1)
        assert not any(read_trimmed(store).values()), "the records themselves are still young"

        shell.run("status", "--wait")
        ends = broker.ends(broker.topics.annotations)
        with sending(broker) as send:
            trim_topics(broker, store, send, Horizon(datetime.now(UTC).date() + timedelta(1)))
        starts = broker.starts(broker.topics.annotations)
        assert all(starts[partition] >= end for partition, end in ends.items())
        assert any(broker.starts(broker.topics.mentions).values())
        before, parsed = stored_timelines(store), (shell.folder / "parsed").read_text()
        assert [timeline.entity.id for timeline in before] == ["planes"]

        restore_snapshot(store)
        (status,) = shell.json("status", "--wait")
        assert (stored_timelines(store), status["warnings"]) == (before, [])
        assert (shell.folder / "parsed").read_text() == parsed
    refused = shell.run("replay", "--from-annotations", "--into", "other", status=1)
    assert "deleted some annotations" in refused.stderr
