import socket

import pytest

from newsline.errors import SetupError
from newsline.settings import Listening
from newsline.web.safety import MAX_BODY_BYTES
from streams.serving import serving

ENTITIES = "/v1/entities"


def test_foreign_host_names_and_cross_site_requests_are_refused(api):
    own = str(api.base_url).rstrip("/")
    for headers, status in [
        ({}, 200),
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Origin": own}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "news.example"}, 403),
        ({"Host": "localhost.news.example"}, 403),
        ({"Host": "news.example@localhost"}, 403),
        ({"Origin": "https://news.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
    ]:
        assert api.get(ENTITIES, headers=headers).status_code == status, headers
    sent = api.post("/v1/watchlist", json={"name": "X"}, headers={"Origin": "https://news.example"})
    assert (sent.status_code, api.get("/v1/watchlist").json()["watchlist"]) == (403, [])
    assert "default-src 'self'" in api.get("/").headers["content-security-policy"]


def test_every_route_but_the_probes_requires_the_token(store, kafka_address):
    with serving(store, kafka_address, token="sésame") as api:
        for path in ("/", ENTITIES, "/metrics", "/v1/updates", "/openapi.json"):
            assert api.get(path).status_code == 401
        assert api.get(ENTITIES, auth=("me", "sesame")).status_code == 401
        assert api.get(ENTITIES, headers={"Authorization": "Basic ?"}).status_code == 401
        assert api.get(ENTITIES, auth=("me", "sésame")).status_code == 200
        bearer = {"Authorization": "Bearer sésame".encode(), "Host": "news.example"}
        assert api.get(ENTITIES, headers=bearer).status_code == 200
        foreign = {**bearer, "Origin": "https://other.example"}
        assert api.get(ENTITIES, headers=foreign).status_code == 403
        assert api.get("/healthz").status_code == 200
        unready = api.get("/readyz")
        assert (unready.status_code, kafka_address in unready.text) == (503, False)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "news.example"])
def test_another_address_than_loopback_needs_a_token(host):
    with pytest.raises(SetupError, match="NEWSLINE_TOKEN"):
        Listening(host=host, port=1)
    assert "secret" not in repr(Listening(host=host, port=1, token="secret"))


def test_a_large_body_is_refused_before_it_is_sent(api):
    with socket.create_connection((api.base_url.host, api.base_url.port)) as connection:
        connection.sendall(
            b"POST /v1/articles HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Length: %d\r\n\r\n" % (MAX_BODY_BYTES + 1)
        )
        assert connection.recv(1024).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_cut_off_at_the_limit(api):
    with socket.create_connection((api.base_url.host, api.base_url.port)) as connection:
        connection.sendall(
            b"POST /v1/articles HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
            b"%x\r\n%s" % (2 * MAX_BODY_BYTES, bytes(MAX_BODY_BYTES + 1))
        )
        assert connection.recv(1024).startswith(b"HTTP/1.1 413")


def test_a_feed_added_over_http_may_not_be_private(api):
    answer = api.post("/v1/feeds", json={"url": f"{api.base_url}/healthz"})
    assert (answer.status_code, api.get("/v1/feeds").json()) == (422, {"feeds": []})
    assert "not a public address" in answer.json()["detail"]
