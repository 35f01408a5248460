"""The index of entities gives what scanning them gives."""

from random import Random

import pytest
from msgspec.structs import replace

from newsline.delivery import text_index
from newsline.delivery.entity_index import EntityIndex
from newsline.delivery.entity_table import EntityTable
from newsline.delivery.lookup import with_watches
from newsline.delivery.naming import candidates
from newsline.delivery.search import called, close_names, search
from newsline.store.entities import KnownEntity
from newsline_models.link import Watch, entity_id

WORDS = "Varn Varnholt Tarn Steel Steal Air U.K. Ltd The Société Ørsk C++ & a O'Hara 3M 東京 Нефть"
KINDS = ("person", "organisation", "other")
ODD_QUERIES = ("", " ", "?", "|", "\1", "\ud800a", "AMZN", "a" * 300, "steel " * 12)


def random_name(random):
    return " ".join(random.choices(WORDS.split(), k=random.randint(1, 3)))


def random_entity(random):
    name, aliases = random_name(random), [random_name(random) for _ in range(random.randrange(3))]
    id_ = entity_id(name) or "amazon"
    tickers = ("VRN",) * (random.random() < 0.1)
    kind = random.choice(KINDS)
    return KnownEntity(id_, name, random.randint(1, 4), 1, kind, tuple(aliases), tickers)


def random_query(random):
    name = random_name(random)
    at = random.randrange(len(name))
    before, after, letter = name[:at], name[at + 1 :], random.choice("aet é東")
    return random.choice(
        [
            name,
            name[at : at + random.randint(1, 7)],
            before + after,
            before + letter + after,
            before + letter + name[at:],
            before + after[:1] + name[at] + after[1:],
        ]
    )


def busiest_first(entities):
    return sorted((one for one in entities if one.events), key=lambda one: (-one.events, one.id))


def changed_index(random, size):
    """Returns an index that has had changes since its table was built, and what it should hold."""
    known = {one.id: one for one in (random_entity(random) for _ in range(size))}
    # More characters than a byte can number.
    wide = KnownEntity("wide", "".join(map(chr, range(0x4E00, 0x4F40))), 1, 1)
    known |= {wide.id: wide} if random.random() < 0.5 else {}
    index = EntityIndex.of(EntityTable(busiest_first(known.values())))
    for _ in range(3):
        changed = [random_entity(random) for _ in range(20)]
        changed += (
            replace(one, events=0) for one in random.sample(list(known.values()), size // 30)
        )
        latest = {one.id: one for one in changed}
        known |= latest
        index = index.updated(latest.values())
    return index, busiest_first(known.values())


@pytest.mark.parametrize(("seed", "size"), [*enumerate([0, 1, 30, 300, 300, 600])])
def test_every_page_of_a_search_agrees_with_a_scan(seed, size, monkeypatch):
    monkeypatch.setattr(text_index, "SORTED_AT_ONCE", 1000)
    random = Random(seed)
    index, known = changed_index(random, size)
    watches = tuple(Watch(random_name(random), (random_name(random),)) for _ in range(8))
    listed = with_watches({one.id: one for one in known}, watches)
    for query in (*ODD_QUERIES, *(random_query(random) for _ in range(300))):
        kinds = random.sample(KINDS, random.choice([0, 0, 1, 2]))
        among = [one for one in listed if not kinds or one.kind in kinds]
        expected = search(query, among, candidates(query)) if query.strip() else among
        start = random.randint(0, len(expected))
        for part in ((0, 1000), (start, start + random.randint(1, 9))):
            found = index.watching(watches).search(query, kinds, *part)
            assert found == (expected[slice(*part)], len(expected)), query


@pytest.mark.parametrize(("seed", "size"), [*enumerate([0, 30, 300, 600])])
def test_exact_names_and_close_matches_agree_with_a_scan(seed, size):
    random = Random(seed)
    index, known = changed_index(random, size)
    names = {one.id: one.name for one in known}
    assert index.entities() == known
    for query in (*ODD_QUERIES, *(random_query(random) for _ in range(100))):
        assert index.called(query) == called(query, known)[:2], query
        assert [*index.close_names(query).items()] == [*close_names(query, names).items()], query
