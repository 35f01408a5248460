import pytest

from newsline_models.link import NameResolver, OwnTable, Watch, Watchlist, suggest_joins
from newsline_models.models import Models
from newsline_models.records import Referent

RESOLVER = NameResolver(Models(), OwnTable())


def suggested(kind, *names):
    referents = [Referent(name=name, kind=kind) for name in names]
    return suggest_joins([RESOLVER.resolve([one])[one.name] for one in referents])


@pytest.mark.parametrize(
    ("kind", "name", "alias"),
    [
        ("organisation", "Oskavar Steel", "Oskavar"),
        ("organisation", "Harbour Technologies", "Harbour"),
        ("organisation", "Seabed Export Board", "SEB"),
        ("organisation", "Tarn Works", "TarnWorks"),
        ("person", "Nora Tessaly", "Tessaly"),
        ("person", "Nora Huang", "Mr. Huang"),
        ("person", "Robert Tessaly", "Bob Tessaly"),
        ("person", "Nora Ferrer Tessaly", "Nora Tessaly"),
    ],
)
def test_a_probable_join_is_suggested_and_a_watch_carries_it_out(kind, name, alias):
    (join,) = suggested(kind, alias, name)
    assert join.entity.name == name
    assert suggested(kind, name, alias) == [join]
    watchlist = Watchlist([Watch(join.entity.name, (join.alias.name,))])
    (watched,) = watchlist.for_referents([Referent(name=alias, kind=kind)], RESOLVER)[alias]
    assert watched.id == join.entity.id


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("organisation", ["Oskavar", "Oskavar Steel", "Oskavar Energy"]),
        ("organisation", ["SEB", "Seabed Export Board", "Southern Eel Bureau"]),
        ("organisation", ["Credit Suisse", "Morgan Stanley", "Morgan Stanley Capital"]),
        ("person", ["Tessaly", "Nora Tessaly", "Hugh Tessaly"]),
        ("person", ["Hugh Tessaly", "Hugh Tessaly Jr."]),
    ],
)
def test_nothing_is_suggested_where_the_names_may_well_differ(kind, names):
    assert suggested(kind, *names) == []
