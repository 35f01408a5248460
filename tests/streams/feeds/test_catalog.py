"""Adding, importing and removing."""

import pytest

from newsline.feeds.catalog import add_feed, import_feeds, list_feeds, remove_feed
from newsline.feeds.opml import read_opml
from newsline_models.errors import InputError
from streams.sites import Reply, atom, resolve


def add(store, address, trusted=True):
    return add_feed(store, address, trusted=trusted, resolver=resolve)


def test_a_site_typed_without_a_scheme_finds_its_feed_and_is_removed_by_that_name(store, site):
    link = '<LINK REL="Alternate" type="application/rss+xml" href="{}">'
    links = ["/comments/feed", f"http://other.test:{site.port}/inner", "news.xml"]
    site.paths["/"] = "<base href='/all/'>" + "".join(map(link.format, links))
    site.paths |= dict.fromkeys(["/comments/feed", "/inner", "/all/news.xml"], atom())
    added = add(store, f"wire.test:{site.port}")
    assert (added.url, added.title, added.new) == (f"{site.url}/all/news.xml", "Wire", True)
    assert "/inner" not in site.asked
    assert not add(store, f" {added.url}#top").new
    assert remove_feed(store, f"wire.test:{site.port}").id == added.id
    with pytest.raises(InputError, match="No feed is"):
        remove_feed(store, added.id)


def test_a_non_feed_is_refused_but_a_feed_whose_server_is_down_is_added(store, site):
    site.paths = {"/page": "<html><p>Hello</p></html>", "/down": Reply(status=503)}
    for address, reason in {
        f"{site.url}/page": "no feed was found",
        f"{site.url}/gone": "HTTP 404",
        "http://me:hush@typo.test/": "no host is named typo.test",
        "file:///feed.xml": "not an http or https address",
    }.items():
        with pytest.raises(InputError, match=reason) as refusal:
            add(store, address)
        assert "hush" not in str(refusal.value)
    assert list_feeds(store) == []
    assert "HTTP 503" in add(store, f"{site.url}/down").warning


def test_an_untrusted_address_is_checked_by_the_guard(store, site):
    with pytest.raises(InputError, match="not a public address"):
        add(store, site.url, trusted=False)
    assert not site.asked


def test_opml_is_read_as_readers_export_it(store):
    opml = """\ufeff
    <?xml version="1.0"?><OPML><body><outline text="Folder"><Outline text="Inner">
      <outline text="R&D" XMLURL=" http://wire.test/a?x=1&y=2 "/></Outline>
      <outline xmlUrl="HTTP://WIRE.test/a?x=1&amp;y=2"/>
      <outline text="Bad" xmlUrl="ftp://wire.test/b"/>
      <outline text="Empty" type="rss"/></outline>
      <outline type="rss" url="feed://wire.test/c"/><outline type="link" url="http://wire.test/"/>
    </body></OPML>"""
    imported = import_feeds(store, opml.encode(), trusted=True)
    urls = ["http://wire.test/a?x=1&y=2", "https://wire.test/c"]
    assert [feed.url for feed in list_feeds(store)] == urls
    assert [str(one).split(":")[0] for one in imported.refused] == [
        "line 4, 'Bad'",
        "line 5, 'Empty'",
    ]
    again = import_feeds(store, opml[1:].encode("utf-16"), trusted=True)
    assert (imported.added, again.added, again.known) == (2, 0, 2)


def test_opml_expands_no_entity_and_other_files_are_refused(tmp_path):
    (secret := tmp_path / "secret").write_text('<outline xmlUrl="http://wire.test/secret"/>')
    opml = f"""<!DOCTYPE opml [<!ENTITY in "inside"><!ENTITY out SYSTEM "{secret.as_uri()}">]>
    <opml><body>&out;<outline text="&in;" xmlUrl="http://wire.test/"/></body></opml>"""
    assert [outline.title for outline in read_opml(opml.encode())] == ["&in;"]
    for content in (b"", b"words", atom().encode()):
        with pytest.raises(InputError, match="not OPML"):
            read_opml(content)
