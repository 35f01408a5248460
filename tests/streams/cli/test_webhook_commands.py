"""End to end: the commands, `serve`, and a receiver that checks signatures."""

import signal

from standardwebhooks.webhooks import Webhook

from newsline.broker.connection import Broker
from newsline.store.webhooks import health
from newsline.webhooks.signing import new_secret
from streams.commands import Shell, eventually
from streams.sites import Reply, Site
from streams.stories import closure


def test_serve_delivers_and_status_shows_a_dead_endpoint_without_secrets(
    tmp_path, kafka_address, redis_address, namespace, store, conveyor
):
    shell = Shell(tmp_path, kafka=kafka_address, redis=redis_address, namespace=namespace)
    with Broker(kafka_address, namespace) as broker:
        broker.create_topics()
    taken = []

    def receive(request):
        taken.append(Webhook(secret).verify(request.body, dict(request.headers)))
        return Reply(status=204)

    with Site("127.0.0.1") as site:
        site.paths = {"/hush": receive, "/hush-dead": Reply(status=503)}
        added = shell.run("webhook", "add", f"{site.url}/hush", "--entity", "Boeing")
        secret = added.stdout.strip()
        shell.env["NEWSLINE_WEBHOOK_SECRET"] = new_secret()
        assert not shell.run("webhook", "add", f"{site.url}/hush-dead", "--format", "slack").stdout
        conveyor.feed(closure())
        with shell.start("serve", until="HTTP 503") as serve:
            eventually(lambda: any(hook.delivered for hook in health(store)))
            assert serve.stop(signal.SIGTERM) == 0
    assert [update["entity"] for update in taken] == ["boeing"]
    (status,) = shell.json("status")
    (dead,) = (hook for hook in status["webhooks"] if hook["failures"])
    shown = shell.run("status").stdout + shell.run("webhook", "list").stdout
    assert "Webhooks      2, 1 failing" in shown
    assert shown.count("HTTP 503") == 2
    shown += shell.run("webhook", "remove", dead["id"]).stderr
    assert [hook.format for hook in health(store)] == ["json"]
    for hidden in ("hush", "whsec", "Traceback"):
        assert hidden not in shown + added.stderr + serve.stderr + str(status)
