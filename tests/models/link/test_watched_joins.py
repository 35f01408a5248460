from newsline_models.link import NameResolver, OwnTable, Watch, Watchlist
from newsline_models.models import Models
from newsline_models.records import Referent

RESOLVER = NameResolver(Models(), OwnTable())


def watched(name, *watches, kind="organisation"):
    return Watchlist(watches).for_referents([Referent(name=name, kind=kind)], RESOLVER)[name]


def test_a_watch_gets_what_the_resolver_joins_to_it_with_kind_and_tickers():
    (found,) = watched("Walt Disney Co.", Watch("Disney"))
    assert (found.id, found.kind, found.tickers) == ("disney", "organisation", ("DIS",))


def test_a_watch_keeps_its_own_id_and_name():
    (found,) = watched("Amazon", Watch("Amazon.com Inc."))
    assert (found.id, found.name) == ("amazon-com", "Amazon.com Inc.")


def test_two_watches_part_what_the_resolver_joins():
    found = watched("Oskavar Motors", Watch("Oskavar"), Watch("Oskavar Motors"))
    assert [one.id for one in found] == ["oskavar-motors"]


def test_a_watch_does_not_get_a_sister_firm():
    assert watched("Oskavar Airlines", Watch("Oskavar Motors")) == []


def test_a_watched_firm_does_not_get_its_namesake():
    assert watched("Ford", Watch("Ford"), kind="person") == []


def test_an_alias_is_not_taken_for_another_firms_ticker():
    assert watched("Nucor Corp.", Watch("Nuvar Electric", ("NUE",))) == []
