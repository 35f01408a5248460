import asyncio
import gzip
import ssl
import subprocess
import threading
import time
import tracemalloc
import zlib
from email.utils import formatdate

import pytest

from newsline.outbound.client import PER_HOST, Client, Limits
from newsline.outbound.errors import FetchError, RefusedAddress, Unavailable
from newsline.outbound.response import MAX_RETRY_AFTER_SECONDS
from newsline.outbound.urls import web_url
from streams.sites import Reply, Site, redirect, resolve

LIMITS = Limits(seconds=60, size=10_000)


@pytest.fixture
def site():
    with Site() as served:
        yield served


def get(address, limits=LIMITS, trusted_host="wire.test", resolver=resolve):
    async def run():
        async with Client(resolver) as client:
            return await client.get(web_url(address), limits, trusted_host=trusted_host)

    return asyncio.run(run())


def test_it_connects_to_the_address_that_was_checked_and_uses_no_proxy(site, monkeypatch):
    lookups = []

    async def resolver(host):
        lookups.append(host)
        return ["127.0.0.1"]

    site.paths["/"] = "news"
    with Site("127.0.0.1") as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        assert get(site.url, resolver=resolver).content == b"news"
    assert lookups == ["wire.test"]
    assert site.asked["/"][0]["Host"] == f"wire.test:{site.port}"
    assert not proxy.asked


@pytest.mark.parametrize("host", ["other.test", "127.0.0.1", "[::ffff:127.0.0.1]"])
def test_every_redirect_is_checked_by_the_guard(site, host):
    site.paths = {"/": redirect("/next"), "/next": redirect(f"http://{host}:{site.port}/inner")}
    with pytest.raises(RefusedAddress, match="not a public address"):
        get(site.url)
    assert list(site.asked) == ["/", "/next"]


def test_a_post_is_checked_by_the_guard_and_follows_no_redirect(site):
    async def post(trusted_host):
        async with Client(resolve) as client:
            return await client.post(web_url(site.url), b"/on", LIMITS, trusted_host=trusted_host)

    site.paths["/"] = lambda request: redirect(request.body.decode(), 307)
    assert asyncio.run(post("wire.test")).headers["location"] == "/on"
    with pytest.raises(RefusedAddress):
        asyncio.run(post(None))
    assert [len(requests) for requests in site.asked.values()] == [1]


def test_only_an_unbroken_run_of_permanent_redirects_is_a_move(site):
    site.paths = {"/a": redirect("/b", 301), "/b": redirect("/c"), "/c": redirect("/d", 308)}
    site.paths |= {"/d": "news", "/loop": redirect("/loop")}
    assert get(f"{site.url}/a").moved_to.path == "/b"
    assert get(f"{site.url}/b").moved_to is None
    with pytest.raises(FetchError, match="more than 10 times"):
        get(f"{site.url}/loop")


def test_a_very_slow_response_hits_the_time_limit(site):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not site.closing.wait(0.02):
            request.wfile.write(b" ")

    site.paths["/"] = drip
    with pytest.raises(Unavailable, match="no whole answer"):
        get(site.url, Limits(seconds=0.3, size=10_000))


def test_the_size_limit_holds_after_decompression_and_in_memory(site):
    site.paths["/"] = Reply(gzip.compress(bytes(2**25)), headers={"Content-Encoding": "gzip"})
    site.paths["/plain"] = bytes(10_001)
    with pytest.raises(FetchError, match="larger than"):
        get(f"{site.url}/plain")
    tracemalloc.start()
    try:
        with pytest.raises(FetchError, match="larger than"):
            get(site.url, Limits(seconds=60, size=100_000))
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_compression_is_read_as_servers_send_it(site):
    for body, encoding in [
        (gzip.compress(b"ne") + gzip.compress(b"ws"), "identity"),
        (zlib.compress(b"news"), "deflate"),
        (zlib.compress(b"news", wbits=-15), "deflate"),
        (b"news", "gzip"),
    ]:
        site.paths["/"] = Reply(body, headers={"Content-Encoding": encoding})
        assert get(site.url).content == b"news"
    site.paths["/"] = gzip.compress(b"news")[:-9]
    with pytest.raises(Unavailable, match="cut short"):
        get(site.url)


def test_retry_after_is_read_in_both_forms_and_capped(site):
    hour = formatdate(time.time() + 3600, usegmt=True)
    cases = {"120": 120, hour: 3600, "9" * 400: MAX_RETRY_AFTER_SECONDS, "soon": 0, "-5": 0}
    for written, seconds in cases.items():
        site.paths["/"] = Reply(status=429, headers={"Retry-After": written})
        assert get(site.url).retry_after == pytest.approx(seconds, rel=0.1)


def test_a_busy_host_gets_few_requests_at_once_and_holds_up_no_other(site):
    go = threading.Event()
    site.paths["/"] = lambda request: go.wait() and "late"

    async def run(other):
        async with Client(resolve) as client:
            ask = [
                client.get(web_url(site.url), LIMITS, trusted_host="wire.test") for _ in range(20)
            ]
            waiting = asyncio.gather(*ask)
            while len(site.asked["/"]) < PER_HOST:
                await asyncio.sleep(0.01)
            await client.get(web_url(other.url), LIMITS, trusted_host="other.test")
            at_once = len(site.asked["/"])
            go.set()
            return at_once, len(await waiting)

    with Site("other.test") as other:
        assert asyncio.run(run(other)) == (PER_HOST, 20)


def test_the_certificate_must_bear_the_name_and_not_the_address(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=wire.test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), "subjectAltName=DNS:wire.test", *files], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Site(tls=tls) as site:
        site.paths["/"] = "news"
        assert get(site.url).content == b"news"
        with pytest.raises(FetchError, match="certificate of other"):
            get(f"https://other.test:{site.port}", trusted_host="other.test")
