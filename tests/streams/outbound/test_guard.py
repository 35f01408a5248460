"""Nothing here opens a socket."""

import asyncio
from ipaddress import ip_address

import pytest

from newsline.outbound.errors import RefusedAddress
from newsline.outbound.guard import checked_addresses, is_public
from newsline.outbound.urls import followed, shown, web_url


def check(address, answers=(), trusted_host=None):
    async def resolver(host):
        assert answers, f"{host} was looked up"
        return answers

    return asyncio.run(checked_addresses(web_url(address), trusted_host, resolver))


def test_private_ranges_are_not_public_in_any_wrapping():
    v4 = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.0.0.100 224.0.0.1"
    v6 = ":: ::1 ::127.0.0.1 fe80::1 fec0::1 fc00::1 ff0e::1 2002:7f00:1:: 2001::1 64:ff9b:1::1"
    wrapped = [f"{prefix}{one}" for prefix in ("::ffff:", "64:ff9b::") for one in v4.split()]
    assert [one for one in [*v4.split(), *v6.split(), *wrapped] if is_public(ip_address(one))] == []
    assert all(is_public(ip_address(one)) for one in ("11.0.0.1", "::ffff:11.0.0.1", "2a00::1"))


@pytest.mark.parametrize(
    "host", ["127.1", "2130706433", "0x7f.1", "0177.0.0.1", "0", "[::1]", "[::ffff:7f00:1]"]
)
def test_odd_spellings_of_loopback_are_refused_without_a_lookup(host):
    with pytest.raises(RefusedAddress):
        check(f"http://{host}/")


def test_one_private_answer_refuses_a_name_unless_it_is_the_trusted_one():
    assert check("http://a.test/", ["11.0.0.1"]) == [ip_address("11.0.0.1")]
    assert check("http://A.test:81/", ["127.0.0.1"], "a.test") == [ip_address("127.0.0.1")]
    for address in ("http://b.test/", "http://b.a.test/", "http://a.test@b.test/"):
        with pytest.raises(RefusedAddress):
            check(address, ["11.0.0.1", "127.0.0.1"], "a.test")


@pytest.mark.parametrize(
    "address",
    ["file:///a", "ftp://a.test/", "http://", "http://a.test:99999", "http://u:hush/x@a.test"],
)
def test_only_web_addresses_are_read(address):
    with pytest.raises(RefusedAddress) as refusal:
        web_url(address)
    assert "hush" not in str(refusal.value)


def test_credentials_are_not_shown_and_stay_with_their_server():
    url = web_url("http://me:hush@a.test/@news?author=x&api_key=hush")
    assert shown(url) == "http://a.test/@news?author=x&api_key=***"
    for link in ("/b", "https://a.test/b"):
        assert followed(url, link).password == "hush"
    for link in ("//b.test/", "http://a.test:81/"):
        assert not followed(url, link).userinfo
    assert not followed(web_url("https://me:hush@a.test/"), "http://a.test/").userinfo
