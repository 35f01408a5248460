import feedparser

from newsline.delivery.exports import FILE_TYPES, export
from newsline.delivery.exports.mentions import completed_from_annotations
from newsline.store.timelines import snapshot
from newsline_models.link.watchlist import Watch
from streams.stories import closure


def test_each_format_is_a_download_that_applies_the_filters(api, conveyor, store):
    conveyor.feed(closure("a1", day=3), closure("a2", day=5))
    for form, kind in FILE_TYPES.items():
        answer = api.get("/v1/entities/Boeing Co/export", params={"format": form})
        assert answer.content == export([snapshot(store, "boeing")], form)
        assert answer.headers["content-type"].startswith(kind.media_type)
        assert (
            answer.headers["content-disposition"] == f'attachment; filename="boeing{kind.suffix}"'
        )
    (event,) = api.get("/v1/entities/boeing/export?from=2025-03-04").json()["events"]
    assert event["date"] == "2025-03-05"
    assert api.get("/v1/entities/boeing/export?format=pdf").status_code == 422
    assert api.get("/v1/entities/nobody/export").status_code == 404


def test_a_non_ascii_name_makes_a_safe_file_name_and_feed(api, conveyor):
    conveyor.watch(lambda draft: draft.add('Ж"; x'))
    assert api.get("/v1/entities/ж-x/export?format=csv").headers["content-disposition"] == (
        "attachment; filename=\"x.csv\"; filename*=UTF-8''%D0%B6-x.csv"
    )
    feed = feedparser.parse(api.get("/v1/entities/ж-x/atom?text=a b").content)
    assert feed.feed.links[0].href == f"{api.base_url}/v1/entities/%D0%B6-x/atom?text=a+b"


def test_semeval_lists_every_mention_alike_from_the_store_and_from_build(api, conveyor, annotate):
    articles = [closure(f"a{number:02}") for number in range(12)]
    conveyor.feed(*articles)
    served = api.get("/v1/entities/boeing/export?format=semeval").content
    names = "\t".join(f"{article.id}-2-closed" for article in articles)
    assert served.decode() == f"Boeing\n1\t2025-03-03\t{names}\n"
    for watches in ((), [Watch("Boeing")]):
        built = completed_from_annotations(
            conveyor.built(*articles), map(annotate, articles), watches, conveyor.method
        )
        assert export(built, "semeval") == served


def test_the_feed_is_sent_again_only_when_it_has_changed(api, conveyor):
    conveyor.feed(closure("a1", day=5))
    first = api.get("/v1/entities/boeing/atom")
    assert first.headers["content-type"].startswith("application/atom+xml")
    known = {"If-None-Match": f'"other", W/{first.headers["etag"]}'}
    assert api.get("/v1/entities/boeing/atom", headers=known).status_code == 304
    conveyor.feed(closure("a2", day=1, published="2025-03-11"))
    new, old = feedparser.parse(api.get("/v1/entities/boeing/atom", headers=known).content).entries
    assert new.title.endswith("(1 March 2025)")
    assert old.id == feedparser.parse(first.content).entries[0].id
