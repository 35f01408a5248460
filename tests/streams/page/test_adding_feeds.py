"""The feed form, against a TLS server on loopback that the guard is told to take for public."""

import socket
import ssl
import threading
from base64 import b64encode

import pytest
import trustme
from playwright.sync_api import expect

from newsline.outbound import guard
from newsline.store import feeds
from streams.sites import Reply, Site, atom, item, resolve

FEED = atom(item("a", "Boeing closed a mill."), title="The Wire")


@pytest.fixture
def add(page, api, monkeypatch, excused):
    excused.append("status of 422")
    monkeypatch.setattr(api.backend, "resolver", resolve)
    monkeypatch.setattr(guard, "is_public", lambda address: address.is_loopback)
    page.goto("/?view=feeds")

    def add(address):
        page.get_by_label("Address").fill(address)
        page.get_by_role("button", name="Add feed").click()
        return page.locator("#feed-outcome")

    return add


@pytest.fixture
def site(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("wire.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with Site(tls=context) as running:
        yield running


def test_a_site_is_added_over_tls_but_not_under_another_name(page, add, site):
    site.paths["/"] = '<html><link rel="alternate" type="application/atom+xml" href="/feed"></html>'
    site.paths["/feed"] = FEED
    expect(add(f"https://other.test:{site.port}/")).to_contain_text("is not trusted")
    expect(add(f"wire.test:{site.port}")).to_have_text("Added The Wire.")
    expect(page.locator("#feeds li")).to_contain_text(f"{site.url}/feed")


def test_adding_a_feed_again_changes_its_password(page, add, site, store):
    def protect(password):
        wanted = f"Basic {b64encode(f'ida:{password}'.encode()).decode()}"
        site.paths["/feed"] = lambda r: (
            FEED if r.headers["Authorization"] == wanted else Reply(status=401)
        )

    def login(password):
        return f"https://ida:{password}@wire.test:{site.port}/feed"

    protect("old")
    expect(add(login("old"))).to_have_text("Added The Wire.")
    protect("hush")
    expect(add(login("wrong"))).to_contain_text("401")
    assert feeds.entries(store)[0].address == login("old")
    expect(add(login("hush"))).to_have_text("The Wire now has the new login.")
    assert feeds.entries(store)[0].address == login("hush")
    expect(page.locator("#feeds")).not_to_contain_text("hush")


def test_a_feed_that_could_not_be_checked_is_a_warning_in_plain_words(add):
    def hang_up():
        connection, _ = server.accept()
        with connection:
            connection.recv(65536)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=hang_up, daemon=True).start()
        outcome = add(f"https://wire.test:{server.getsockname()[1]}/feed")
        expect(outcome).to_contain_text("it hung up while the secure connection was being set up")
    expect(outcome).to_have_class("outcome busy")
    expect(outcome).not_to_contain_text("Error")
