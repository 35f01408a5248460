"""Leaves out capitalised words that name nothing: "Shares", "Apple growers", "VP", addresses."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set

from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.annotate.english.entities.profile import acts_like_a_firm
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.lexicon.legal_forms import is_legal_form
from newsline_models.lexicon.names import entity_id
from newsline_models.lexicon.nouns import COMPANY_NOUNS, TITLES
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

ABBREVIATIONS = wordset(
    "ai api apk app ar atm cgi cio cmo cpi cpu dna ebit ebitda em eps esg etf ev evp fcf fy gaap "
    "gps gpu hd hdr hq hr ico id ipo isp it lcd led lng m&a mbps md oem oled os pc pdf pmi pr pt "
    "r&d ram reit sms spac ssd svp tv ui url usb vc vip vp vpn vr wi-fi wifi"
)
# Alone, these are names only as short forms of a name that the article gives in full.
GENERIC = COMPANY_NOUNS | wordset(
    "administration agency association authority bank board bureau center centre commission "
    "committee council court department division federation foundation fund government holding "
    "holdings institute internet ministry office panel party state subcommittee trust union "
    "university web"
)
STREET = r"(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Lane|Way|Parkway|Plaza)"
STREET_NAME = re.compile(rf".* {STREET}\.?(?: [NS][EW]?)?")
ADDRESS_PART = re.compile(r"(?:Suite|Floor|Room|P\.? ?O\.? Box)(?: \w+)?|[A-Z]{2} \d{5}")
# What "Apple" may modify at the start of a sentence and still be the firm.
BELONGINGS = (COMPANY_NOUNS | TITLES) | wordset(
    "app board boss chip customer device driver earning employee engineer factory insider investor "
    "lawyer phone profit researcher revenue share shareholder software staff stock store supplier "
    "unit user"
)
# The dictionary has these, but news hardly uses them except as names.
SELDOM_PLAIN = wordset("anthropic cisco dell fitch ford google intuit siemens tesla twitter yahoo")


def real_names(spans: Sequence[NameSpan], document: Document) -> list[NameSpan]:
    """The spans that name something, judging by the whole article."""
    spans = [span for span in spans if span.is_given or not _names_nothing(span)]
    in_text = {span.key for span in spans if span.words[0].sentence.field == "text"}
    proven = {span for span in spans if _is_proven(span)}
    # A headline may capitalise any word, so it vouches only for itself and for well-known names.
    vouching = (span for span in proven if span.words[0].sentence.field == "text" or span.known)
    capitalised = {word.text for span in vouching for word in span.words}
    spans = [s for s in spans if s.is_given or s in proven or s.words[0].text in capitalised]
    return [s for s in spans if s.is_given or not _is_headline_phrase(s, in_text, document)]


def is_generic(span: NameSpan) -> bool:
    return len(span.words) == 1 and span.words[0].lower in GENERIC and not span.is_given


def _names_nothing(span: NameSpan) -> bool:
    if is_legal_form(span.text) and span.words[0].lower not in GENERIC and not span.known:
        return True
    if span.known is not None or span.words[0].mask == "name" or span.tickers:
        return False
    before, word = span.words[0].neighbour(-1), span.text.lower()
    is_numbered = span.text[0].isdigit() or (before is not None and before.text.isdigit())
    if (is_numbered and STREET_NAME.fullmatch(span.text)) or ADDRESS_PART.fullmatch(span.text):
        return True
    if word in ABBREVIATIONS or word.removesuffix("s") in ABBREVIATIONS:
        return True
    return word.endswith("s") and word[:-1] in TITLES and not span.titles


def _is_proven(span: NameSpan) -> bool:
    """Whether the span's capital shows a name, as that of a sentence's first word may not."""
    word = span.words[0]
    if len(span.words) > 1 or word.mask or span.tickers or span.titles or not _opens(word):
        return True
    if not word.text.istitle() or not _is_ordinary(word):
        return True
    if entity_id(word.text) in word.lexicon.places or word.lower in SELDOM_PLAIN:
        return True
    if span.known is None:
        return acts_like_a_firm(word) or _speaks(word)
    after = word.neighbour(1)
    modifies = after is not None and after.is_noun and after.text.islower()
    return not (after and modifies) or after.lemma in BELONGINGS or span.known.kind == "person"


def _opens(word: Word) -> bool:
    before = word.neighbour(-1)
    return before is None or before.text in {'"', "“", "‘", ":", "*", "•", "-", "--", "—"}


def _is_ordinary(word: Word) -> bool:
    """Like `is_plain`, but also true of "Spokesmen", "Shipping" and "Chipmakers"."""
    stem = re.sub(r"men$", "man", re.sub(r"(.)\1(ing|ed)$", r"\1", word.lower))
    is_compound = word.lower.endswith(("buyers", "holders", "makers", "owners", "workers"))
    return is_compound or is_plain(word.text, word.lexicon) or is_plain(stem, word.lexicon)


def _speaks(word: Word) -> bool:
    """A singular common noun would need an article, so "Kestrel said" is not about a bird."""
    is_singular = word.lexicon.is_common(word.lower) and not word.lower.endswith("s")
    is_subject = word.dep == "nsubj" and word.head is not None and word.head.lemma in REPORTING
    return is_singular and is_subject and word.tag == "NNP"


def _is_headline_phrase(span: NameSpan, in_text: Set[tuple[str, ...]], document: Document) -> bool:
    """A headline's plain words are a name only if the text or the table bears that out."""
    first, words = span.words[0], span.key
    if first.sentence.field != "title" or first.mask or span.known or words in in_text:
        return False
    if any(word.text.isupper() or not is_plain(word.text, word.lexicon) for word in span.words):
        return False
    if not document.text.strip():
        return len(words) == 1 and words[0].endswith("s")
    if "-".join(words) in document.models.lexicon.places or first.label == "PERSON":
        return False
    is_subject = span.head.dep in {"nsubj", "nsubjpass", "poss"}
    fuller = (full for full in in_text if is_subject or len(full) - len(words) <= 1)
    return all(full[: len(words)] != words for full in fuller)
