"""Recognises what is written like a name but names nothing, such as a job title or "Shares"."""

from __future__ import annotations

import re

from newsline_models.lexicon.legal_forms import is_legal_form, without_legal_form
from newsline_models.lexicon.names import CONNECTORS, entity_id, written_words
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS, ORGANISATION_NOUNS
from newsline_models.lexicon.people import GENERATIONS, GIVEN_NAMES, HONORIFICS
from newsline_models.lexicon.trade_words import OPTIONAL_WORDS, is_dictionary_word
from newsline_models.lexicon.wordlists import wordset
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.records import Referent

JOBS = wordset(
    "adviser advisor ambassador analyst attorney cao cco ceo cfo chair chairman chairwoman chief "
    "cio ciso cmo commissioner coo counsel cpo cro cso cto director economist editor evp executive "
    "founder governor head manager md minister mp officer pm premier president secretary senator "
    "spokesman spokesperson spokeswoman strategist svp treasurer vp"
)
# "Committee" and "Audit Committee" are parts of some organisation that the name does not give.
BODIES = wordset("board committee council department division panel subcommittee team unit")
BODY_SUBJECTS = wordset(
    "advisory audit compensation directors executive governance management nominating nomination "
    "remuneration risk special steering supervisory trustees"
)
ABBREVIATIONS = wordset(
    # Technology
    "2d 3d 3g 4g 4k 5g 6g 8k agi ai api ar cpu crm dna dram dvd ev gb ghz gps gpu hd hdmi hdr iot "
    "ip isp it lcd led llm lte mb mbps ml nand nfc nft oem oled os pc pdf ram rna rv saas sim sms "
    "ssd suv tb tv ui url usb vpn vr wifi "
    # Business and markets
    "adr agm arpu asp b2b capex cbd cds clo cpi ebit ebitda eps esg etf faang fang fx fy gaap gdp "
    "h1 h2 hq hr ico ipo jgb jv lbo lng manda mou nda otc pe pmi ppi pr q1 q2 q3 q4 qanda qe randd "
    "reit roe roi sme spac vat vc vie yoy"
)
MARKET_NOUNS = wordset(
    "analysts bonds copper crude dividend dollar earnings economists equities euro futures gas "
    "gold guidance inflation insights investors markets news oil outlook prices profit profits "
    "research results revenue revenues sales shareholders shares silver stock stocks traders "
    "treasuries utilities yen yields yuan"
)
SECTORS = wordset("bigoil bigpharma bigtech corporateamerica mainstreet wallstreet")
MODEL_WORDS = wordset("lite max mini plus pro ultra xl")
# WordNet's fields for the nouns that are least often a name, such as "cash" and "growth".
ABSTRACT_FIELDS = wordset("possession process")
NAMELESS = (
    ORGANISATION_ENDINGS | ORGANISATION_NOUNS | OPTIONAL_WORDS | BODIES | HONORIFICS | GENERATIONS
) - wordset("army congress navy parliament senate treasury")
PLURAL_ACRONYM = re.compile(r"[A-Z]{2,5}s")
ADDRESS = re.compile(
    r"\d[\w-]{0,8} (?:\S+ ){1,4}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Drive|Way|"
    r"Place|Plaza|Square|Parkway|Highway)\b\.?(?:,? (?:[NSEW]{1,2}|Suite \w+))?"
    r"|(?:Suite|Floor|Room|P\.? ?O\.? Box) \d+\w?"
)


def is_common_noun(referent: Referent, lexicon: Lexicon) -> bool:
    """Whether a referent that no table has is something other than the name of an entity."""
    name, words = referent.name, written_words(referent.name)
    words = words[1:] if words[:1] == ["the"] else words
    if not words or is_legal_form(name) or ADDRESS.fullmatch(name):
        return True
    if without_legal_form(name) != name:
        return len(words) > 1 and all(word in OPTIONAL_WORDS for word in words[:-1])
    if referent.tickers:
        return False
    if _is_pair_of_places(name, lexicon):
        return True
    joined = "".join(words)
    if joined in SECTORS or joined in MARKET_NOUNS or MODEL_WORDS.issuperset(words):
        return True
    if joined in ABBREVIATIONS or PLURAL_ACRONYM.fullmatch(name):
        return True
    if len(words) == 1 and _is_plain_word(words[0], referent, lexicon):
        return True
    return _is_job_title(words, lexicon) or _is_inner_body(words)


def _is_pair_of_places(name: str, lexicon: Lexicon) -> bool:
    """As in "the U.S.-China talks". Guinea-Bissau is a place of its own."""
    parts = [entity_id(part) for part in re.split("[-–/]", name)]
    is_known = entity_id(name) in lexicon.places
    return len(parts) > 1 and not is_known and all(part in lexicon.places for part in parts)


def _is_plain_word(word: str, referent: Referent, lexicon: Lexicon) -> bool:
    if word in NAMELESS or (word.isdigit() and referent.kind != "product"):
        return True
    if referent.kind != "other" or referent.name.isupper():
        return False
    noun = lexicon.nouns.get(word)
    if noun is None:
        return word.endswith("s") and word[:-1] in lexicon.nouns
    return noun.field in ABSTRACT_FIELDS


def _is_job_title(words: list[str], lexicon: Lexicon) -> bool:
    """As "Chief Financial Officer" and "VP of Sales" are, but not "Mark Head"."""
    head = next((n for n, word in enumerate(words) if word in {"of", "for"}), len(words)) - 1
    is_plural = len(words) == 1 and words[0].removesuffix("s") in JOBS  # "Tarn Advisors" is a firm
    if words[head] not in JOBS and not is_plural:
        return False
    return words[0] not in GIVEN_NAMES and all(
        word in JOBS or word in CONNECTORS or word == "co" or is_dictionary_word(word, lexicon)
        for word in words[:head]
    )


def _is_inner_body(words: list[str]) -> bool:
    is_body = not BODIES.isdisjoint(words)
    return is_body and all(w in BODIES or w in BODY_SUBJECTS or w == "of" for w in words)
