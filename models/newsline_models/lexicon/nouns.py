"""The common nouns that describe entities or end their names, and what they say of the kind."""

from __future__ import annotations

from newsline_models.lexicon.wordlists import wordset
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.records import Kind

MALE = wordset("mr sir lord king prince chairman spokesman businessman congressman father pope")
FEMALE = wordset("mrs ms miss dame lady queen princess chairwoman spokeswoman congresswoman mother")
KIN = {
    **dict.fromkeys(wordset("brother father grandson husband nephew son uncle widower"), "he"),
    **dict.fromkeys(wordset("aunt daughter granddaughter mother niece sister widow wife"), "she"),
}
# Before a name these are no part of it.
TITLES = (
    MALE
    | FEMALE
    | wordset(
        "adm admiral ambassador analyst attorney capt captain cardinal ceo cfo chair chancellor "
        "chief coach col colonel commander commissioner coo cto director dr editor executive "
        "founder gen general gov governor head judge justice leader lt major manager mayor "
        "minister mp officer premier president prof professor rep representative rev secretary "
        "sen senator sgt sheikh speaker spokesperson treasurer co-founder co-owner ex-president pm "
        "vice-chairman vice-president vp evp svp cio cmo undersecretary adviser advisor envoy "
        "chairperson co-ceo"
    )
)
SPELLED_TITLES = {"gen": "general", "gov": "governor", "prof": "professor", "sen": "senator"}
# News retells a person by these without ever having introduced them so.
CALLINGS = wordset(
    "actor actress billionaire defender entrepreneur goalkeeper midfielder quarterback rapper "
    "singer sprinter striker tycoon winger"
)
COMPANY_NOUNS = wordset(
    "business company concern conglomerate corporation enterprise firm giant group multinational "
    "startup subsidiary"
)
# Nouns of one trade stand for each other, and for a name that holds one of them.
TRADES = {
    "airline": wordset("air airline airlines airways carrier"),
    "bank": wordset("bancorp bank lender"),
    "insurer": wordset("assurance insurance insurer"),
    "maker": wordset(
        "automaker builder carmaker chipmaker constructor drugmaker maker manufacturer motor "
        "motors planemaker producer steelmaker steel"
    ),
    "miner": wordset("miner minerals mining resources"),
    "retailer": wordset("chain grocer retailer stores supermarket"),
    "publisher": wordset("broadcaster daily newspaper paper press publisher media"),
    "union": wordset("union workers"),
    "team": wordset("club fc side squad team"),
    "school": wordset("college institute school university"),
    "party": wordset("party"),
    "forces": wordset("army corps force military navy"),
    "body": wordset(
        "administration agency authority board bureau commission committee congress council court "
        "department government ministry office parliament police regulator senate treasury watchdog"
    ),
}
NOT_COMPANIES = wordset("body forces party school team union")
TRADE_OF = {noun: trade for trade, nouns in TRADES.items() for noun in nouns}
# Trade words that end names but, standing alone, describe no organisation.
ONLY_IN_NAMES = wordset("air assurance insurance media minerals mining motor motors press steel")
# These suit a firm of any trade.
ROLE_NOUNS = wordset("contractor developer operator supplier utility")
ORGANISATION_NOUNS = (COMPANY_NOUNS | TRADE_OF.keys()) - ONLY_IN_NAMES | wordset(
    "consortium contractor developer label operator parent rival supplier utility venture"
)
ORGANISATION_ENDINGS = (COMPANY_NOUNS | TRADE_OF.keys()) | wordset(
    "aerospace association aviation brands capital cement chemicals communications computer "
    "electric electronics energy entertainment exchange financial foods foundation fund games "
    "holding holdings industrie industries international laboratories labs lines logistics metals "
    "networks oil partners petroleum pharma pharmaceuticals power rail railway robotics securities "
    "semiconductor shipping software solar systems technologies technology telecom textiles trust "
    "ai beverages bio biosciences biotech dairy docks dynamics engineering healthcare instruments "
    "materials optics rovers solutions studios tech therapeutics united ventures wanderers "
    "alliance auto automotive federation"
)
REGULATORS = wordset("administration agency authority board bureau commission office")
# A club drops these from its name, though they end the names of places too.
CLUB_ENDINGS = wordset("albion athletic city county town")
PRODUCT_NOUNS = wordset(
    "aircraft airliner airplane aeroplane app application browser car chip computer console craft "
    "device drug engine freighter game handset helicopter jet jetliner jumbo laptop liner model "
    "phone plane platform player product program programme project prototype rocket satellite "
    "sedan series service ship "
    "shop smartphone software spacecraft store superjumbo suv system tablet tanker truck vaccine "
    "variant vehicle version vessel"
)
# These suit a product that the same phrase names, but are too vague to point back to one.
VAGUE_PRODUCT_NOUNS = wordset("platform player program programme project series service system")
# What befalls these befalls their owner: "X's profit fell", "X shares rose".
ATTRIBUTES = wordset("earning earnings income loss output price profit revenue sale share stock")
CHIEFS = wordset("boss ceo chief executive head officer")
INDEX_NOUNS = wordset("average barometer benchmark composite gauge index")
CONTINENTS = wordset("africa america americas antarctica asia europe oceania")
PLACE_NOUNS = wordset("city country island kingdom nation province republic state town")
LISTED: tuple[tuple[Kind, frozenset[str]], ...] = (
    ("index", INDEX_NOUNS),
    ("organisation", frozenset(ORGANISATION_NOUNS)),
    ("product", PRODUCT_NOUNS),
    ("place", PLACE_NOUNS),
    ("person", TITLES),
)
WORDNET_SORTS: dict[str, Kind] = {
    "person": "person",
    "organisation": "organisation",
    "product": "product",
}


def kind_described_by(lemma: str, lexicon: Lexicon) -> Kind | None:
    """The kind of entity that a common noun can stand for."""
    for kind, nouns in LISTED:
        if lemma in nouns:
            return kind
    if lemma.endswith("maker") and lemma not in {"lawmaker", "filmmaker", "policymaker"}:
        return "organisation"
    noun = lexicon.nouns.get(lemma)
    return WORDNET_SORTS.get(noun.sort) if noun else None
