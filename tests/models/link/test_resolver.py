import pytest

from newsline_models.link import NameResolver, OwnTable, entity_id
from newsline_models.models import Models
from newsline_models.records import Entity, Referent

RESOLVER = NameResolver(Models(), OwnTable())


def firm(name, *aliases, tickers=()):
    return Referent(name=name, kind="organisation", aliases=aliases, tickers=tickers)


def person(name, *aliases):
    return Referent(name=name, kind="person", aliases=aliases)


def thing(name, kind="other"):
    return Referent(name=name, kind=kind)


def entity(referent, *others):
    referent = firm(referent) if isinstance(referent, str) else referent
    return RESOLVER.resolve([referent, *others]).get(referent.name)


def id_of(referent, *others):
    return entity(referent, *others).id


@pytest.mark.parametrize(
    "name",
    [
        "Oskavar Inc.", "Oskavar GmbH & Co. KG", "Oskavar Pte. Ltd.", "Oskavar Sdn Bhd",
        "Oskavar Sp. z o.o.", "Oskavar (Pty) Ltd", "Oskavar A/S", "Oskavar S.p.A.",
        "Oskavar, S.A.B. de C.V.", "PT Oskavar Tbk", "OAO Oskavar", "Oskavar Private Limited",
        "Oskavar Group", "The Oskavar Holdings Co., Ltd.", "Oskavar Technologies Inc.",
        "Oskavar Pharmaceuticals", "Oskavar Motors", "Oskavar Airlines", "Oskavar.com Inc.",
    ],
)  # fmt: skip
def test_forms_of_a_firm_that_no_table_has_are_joined(name):
    assert id_of(name) == "oskavar"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amazon.com Inc.", "Amazon"),
        ("Walt Disney Co.", "Disney"),
        ("Wal-Mart Stores Inc.", "Walmart"),
        ("ExxonMobil", "Exxon Mobil Corp."),
        ("Nissan Motors", "Nissan"),
        ("NVDA", "Nvidia Corp."),
        ("U.S. Federal Aviation Administration", "FAA"),
        ("US Department of Justice", "Justice Department"),
        ("Department of the Seabed", "U.S. Seabed Department"),
        ("Ministry of Fisheries", "Fisheries Ministry"),
        ("Oskavar Steel Holdings", "Oskavar Steel"),
        ("Synovus", "Synovus Financial Corp."),
        ("Apple iPhone XR", "iPhone XR"),
        ("Total SA", "TotalEnergies"),
    ],
)
def test_names_of_one_thing_are_joined(one, other):
    assert id_of(one) == id_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Oskavar Steel", "Oskavar"),
        ("Oskavar (UK) Ltd", "Oskavar"),
        ("Samsung Heavy Industries", "Samsung Electronics"),
        ("Tata Motors", "Tata Technologies"),
        ("Toyota Industries", "Toyota"),
        ("Amazon Web Services", "Amazon"),
        ("Google", "Alphabet"),
        ("Merck KGaA", "Merck & Co."),
        ("Dow Inc.", "Dow"),
        ("Harbour Technologies", "Harbour Systems"),
        ("Nielsen Systems", "Nielsen Motors"),
        ("U.S. Steel", "Steel Inc."),
        ("UK Department of Energy", "U.S. Department of Energy"),
        ("Ohio Department of Justice", "Department of Justice"),
        ("Who", "WHO"),
        ("iPhone SE", "iPhone"),
        ("SoftBank Corp.", "SoftBank Group Corp."),
        ("CAT", "Caterpillar"),
    ],
)
def test_different_things_stay_apart(one, other):
    assert id_of(one) != id_of(other)


def test_sister_firms_in_one_article_keep_their_trades():
    motors, airlines = firm("Oskavar Motors"), firm("Oskavar Airlines")
    assert (id_of(motors, airlines), id_of(airlines, motors)) == (
        "oskavar-motors",
        "oskavar-airlines",
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Nora J. Tessaly", "nora-tessaly"),
        ("Nora Jane Tessaly", "nora-tessaly"),
        ("Hugh P. Tessaly, Jr.", "hugh-tessaly-jr"),
        ("Juan Carlos Tessaly", "juan-carlos-tessaly"),
        ("Carlos Ferrer Tessaly", "carlos-ferrer-tessaly"),
        ("Lee Jan Hoon", "lee-jan-hoon"),
        ("Musk", "elon-musk"),
        ("Bob Mueller", "robert-mueller"),
        ("Donald Trump Jr.", "donald-trump-jr"),
        ("George H.W. Bush", "george-hw-bush"),
    ],
)
def test_a_person_loses_only_middle_names(name, expected):
    assert id_of(person(name)) == expected


def test_relatives_whom_only_an_initial_tells_apart_keep_it():
    assert id_of(person("Hugh P. Tessaly"), person("Hugh R. Tessaly")) == "hugh-p-tessaly"


def test_a_famous_surname_is_not_joined_where_a_relative_is_named():
    assert id_of(person("Musk"), person("Kimbal Musk")) == "musk-person"


def test_a_person_is_not_the_firm_of_the_same_name():
    assert id_of("Ford") == "ford"
    assert id_of(person("Ford")) == "ford-person"
    assert id_of(person("Charles Schwab")) != id_of("Charles Schwab Corp.")
    assert id_of(person("Oskavar", "Mr. Oskavar")) == "oskavar-person"


def test_a_firm_that_is_taken_for_a_person_is_not_split():
    assert id_of(person("Oskavar")) == id_of("Oskavar Inc.")
    assert entity(person("Lockheed Martin")).kind == "organisation"


def test_the_articles_own_acronym_overrules_the_table():
    assert id_of(firm("SEC", "Southern Eel Cooperative")) == "southern-eel-cooperative"


def test_an_acronym_or_ticker_joins_its_owner_in_the_article():
    assert id_of(thing("SEB"), firm("Seabed Export Board")) == "seabed-export-board"
    assert id_of(thing("OSKV"), firm("Oskavar Inc.", tickers=("OSKV",))) == "oskavar"
    assert id_of(thing("CAT"), firm("Caterpillar")) == "caterpillar"
    assert id_of(firm("Delta", tickers=("DAL",))) == "delta-air-lines"


def test_a_bare_senate_is_not_that_of_the_united_states_in_foreign_news():
    assert id_of("Senate") == id_of("U.S. Senate")
    assert id_of("Senate", thing("Brazil", "place")) == "senate"


def test_a_product_is_recognised_beside_its_maker():
    echo = thing("Echo", "product")
    assert (id_of(echo, firm("Amazon")), id_of(echo)) == ("amazon-echo", "echo")
    assert "amazon-echo" in RESOLVER.candidates("echo")


@pytest.mark.parametrize(
    "name",
    [
        "VP", "Chief Risk Officer", "Head of Sales", "Committee", "Audit Committee", "Corp.",
        "Pte. Ltd.", "Holdings Ltd.", "14 Wharf Road", "AI", "ETF", "CFOs", "Shares", "Exporters",
        "U.S.-China", "Japan–Korea",
    ],
)  # fmt: skip
def test_what_names_nothing_is_left_out(name):
    assert entity(thing(name)) is None


@pytest.mark.parametrize("name", ["Block", "3M", "Tessaly Advisors", "Anchor", "Oil Corp."])
def test_a_name_that_looks_like_a_common_noun_is_kept(name):
    assert entity(thing(name)) is not None


def test_an_entity_has_the_name_that_people_use_and_only_sure_aliases():
    seen = firm("Amazon.com Inc.", "Amazon", "Amazon Web Services", "Amazon’s", "Prime")
    assert entity(seen) == Entity(
        id="amazon",
        name="Amazon",
        kind="organisation",
        aliases=("Amazon.com Inc.",),
        tickers=("AMZN",),
    )
    found = entity(firm("Oskavar Steel Ltd.", "Oskavar", "Steel", tickers=("OSKV",)))
    assert (found.name, found.tickers) == ("Oskavar Steel", ("OSKV",))
    assert found.aliases == ("Oskavar Steel Ltd.", "Oskavar")
    assert entity("Tessaly, Orr & Co.").name == "Tessaly, Orr & Co."


@pytest.mark.parametrize(
    "referent",
    [
        firm("Amazon.com Inc."), firm("Toys R Us"), firm("T-Mobile US Inc."), firm("FAA"),
        firm("Oskavar UK"), firm("Oskavar PJSC"), firm("Oskavar Sp. z o.o."), firm("PT Oskavar"),
        firm("Oskavar Technologies"), firm("U.S. Seabed Department"), firm("Senate"),
        firm("People's Bank of China"), firm("Merck KGaA"), firm("Synovus"), firm("AAPL"),
        person("Nora J. Tessaly"), person("Nora Jane Tessaly"), person("Musk"),
        thing("Samsung Galaxy S9", "product"), thing("Tarn 40 Index", "index"),
        thing("Nikkei", "index"),
    ],
    ids=lambda referent: referent.name,
)  # fmt: skip
def test_a_name_and_its_id_in_the_first_release_lead_to_its_timeline(referent):
    for typed in (referent.name, entity_id(referent.name), id_of(referent)):
        assert id_of(referent) in RESOLVER.candidates(typed)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("AMZN", ["amazon"]),
        ("amazon-com", ["amazon"]),
        ("toys-r-united-states", ["toys-r-us"]),
        ("faa", ["federal-aviation-administration"]),
        ("iPhone SE", ["iphone-se"]),
        ("Ford", ["ford", "ford-person"]),
        ("ford-person", ["ford-person"]),
        ("Oskavar Steel", ["oskavar-steel"]),
        ("oskavar-steel", ["oskavar-steel"]),
    ],
)
def test_candidates_start_with_the_likeliest(typed, first):
    assert RESOLVER.candidates(typed)[: len(first)] == first


def test_a_name_without_letters_has_no_entity():
    assert (RESOLVER.candidates("?!"), entity("?!")) == ([], None)
