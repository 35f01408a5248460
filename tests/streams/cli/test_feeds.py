"""End to end: a changing feed, `up` with its poller, and a subscriber."""

import signal

from newsline.store.subscription import Position, Subscription
from streams.commands import Shell, eventually
from streams.sites import Reply, Site, atom, item

A, B = (f"Boeing closed its coastal mill on March {day}, 2025." for day in (3, 5))


def test_a_new_item_a_correction_and_a_copy_reach_a_subscriber(
    tmp_path, kafka_address, redis_address, namespace, store
):
    shell = Shell(tmp_path, kafka=kafka_address, redis=redis_address, namespace=namespace)
    subscription = Subscription(store, ["boeing"], Position())

    def next_update():
        (update,) = eventually(lambda: list(subscription.read(wait_seconds=1)))
        return update, [
            (event.date, event.reports, event.mention_count) for event in update.upserts
        ]

    with Site("127.0.0.1") as site, shell.start("up", "--poll-interval", 1, until="ready") as up:
        site.paths = {"/feed": atom(item("a", A), title="Wire\x9b"), "/down": Reply(status=503)}
        added = shell.run("feed", "add", site.url.replace("//", "//me:hush@"))
        assert added.stderr.startswith(f"Added {site.url}/feed (Wire")
        new, events = next_update()
        assert events == [("2025-03-03", 1, 1)]

        site.paths["/feed"] = atom(item("a", B), title="Wire\x9b")
        correction, events = next_update()
        assert (events, list(correction.removes)) == ([("2025-03-05", 1, 1)], [new.upserts[0].id])

        site.paths["/copies"] = atom(item("copy", B, title="UPDATE 1: Mill news"), title="Daily")
        outlines = [
            f'<outline xmlUrl="{url}"/>'
            for url in (f"{site.url}/copies", f"{site.url}/down", "ftp://x")
        ]
        imported = shell.run(
            "feed", "import", "-", stdin=f"<opml>{''.join(outlines)}</opml>", status=1
        )
        assert "Added 2 feeds" in imported.stderr
        assert next_update()[1] == [("2025-03-05", 1, 2)]

        up.wait_for("HTTP 503")
        copies, down, feed = shell.json("status")[0]["feeds"]
        assert (copies["sent"], feed["sent"], down["last_success"]) == (1, 2, None)
        shown = shell.run("status").stdout + shell.run("feed", "list").stdout
        assert "3, 1 failing" in shown
        assert shown.count("HTTP 503") == 2
        assert "hush" not in shown + added.stderr + up.stderr
        assert "\x9b" not in shown + added.stderr
        assert f"Removed {down['url']}" in shell.run("feed", "remove", down["id"]).stderr
        assert up.stop(signal.SIGTERM) == 0
    assert "Traceback" not in up.stderr
