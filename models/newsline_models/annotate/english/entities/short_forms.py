"""Whether a short name may stand for a fuller one in the same article."""

from __future__ import annotations

from newsline_models.annotate.english.entities.chain import Chain, Words
from newsline_models.annotate.english.entities.profile import grammatical_kind
from newsline_models.lexicon.names import abbreviates, acronyms, has_digit, is_within
from newsline_models.lexicon.nouns import CLUB_ENDINGS, ORGANISATION_ENDINGS, PRODUCT_NOUNS


def shortens(short: Chain, full: Chain) -> bool:
    if short.name in (*full.tickers, *(full.known.tickers if full.known else ())):
        return len(short.name) > 1
    if short.words == full.words:
        return False  # a firm, and a person of the same name
    is_last_word = short.words == full.words[-1:]
    if short.known and full.known and full.kind != "person":
        return short.known == full.known or (is_last_word and _is_ending(short, full))
    if is_within(short.words, full.words) and _is_own_name(short, full):
        return False
    if short.name.isupper() and short.name.lower().replace(".", "") in acronyms(full.name):
        return True
    if abbreviates(short.words, full.words) or abbreviates(full.words, short.words):
        return True
    if not is_within(short.words, full.words):
        return _is_variant(short, full) or _is_same_index(short, full)
    is_prefix = full.words[: len(short.words)] == short.words
    if full.kind == "index":
        return short.kind != "place" and short.words[-1] not in ORGANISATION_ENDINGS
    if full.kind == "product" or any(map(has_digit, full.words[1:])):
        return _shortens_product(short, full, is_prefix)
    if full.kind == "person":
        if short.words[-1] == full.words[-1]:
            is_human = any(grammatical_kind(span) == "person" for span in short.spans)
            return is_human or short.votes["organisation"] < 2 or full.introduced < short.introduced
        return is_prefix and short.kind != "place" and full.introduced < short.introduced
    if short.kind == "place" and (full.kind == "place" or not is_prefix):
        return _is_club(short, full) and short.words == full.words[1:]
    if is_prefix:
        return _shortens_organisation(short, full)
    is_named_after_people = full.known is not None and len(full.words) < 4 and not _is_common(short)
    if is_last_word and (full.may_be_person or is_named_after_people):
        return full.introduced < short.introduced
    return short.words[-1] == full.words[-1] and (
        len(short.words) > 1
        or (short.words[0] in ORGANISATION_ENDINGS and full.introduced < short.introduced)
        or _is_club(short, full)
        or _only_describes(full.words[: -len(short.words)], short)
    )


def _is_own_name(short: Chain, full: Chain) -> bool:
    """Whether the short name stands alone, as "Amazon" does beside "Amazon Go"."""
    if full.kind == "person" or short.words[0] != full.words[0]:
        return False
    if any(span.titles and grammatical_kind(span) == "person" for span in short.spans):
        return full.kind != "organisation" or all(span.titles for span in short.spans)
    if any(span.has_legal_form for span in short.spans):
        return not {"group", "holding", "holdings"}.issuperset(set(full.words) - set(short.words))
    is_famous = short.known is not None and short.kind in {"organisation", "product"}
    return is_famous and not any(span.has_legal_form or span.tickers for span in full.spans)


def _is_ending(short: Chain, full: Chain) -> bool:
    """As "the Times" is after "the Harbour Times", although another paper has that name."""
    has_article = all(span.head.child("det") or span.head.dep == "compound" for span in short.spans)
    return has_article and full.introduced < short.introduced


def _is_club(short: Chain, full: Chain) -> bool:
    """As "Brava" is for "FC Brava", and "the Lions" for "the Harbor City Lions"."""
    is_plural = short.words[-1].endswith("s") and any(s.head.child("det") for s in short.spans)
    return full.words[0] in {"ac", "afc", "fc"} or (
        is_plural and full.introduced < short.introduced
    )


def _only_describes(front: Words, short: Chain) -> bool:
    """Whether the longer name is the shorter with a stray capitalised word before it."""
    return len(front) == 1 and short.kind == "person" and short.lexicon.is_common(front[0])


def _shortens_organisation(short: Chain, full: Chain) -> bool:
    """News gives a name in full first; a fuller name that comes later is a unit or a product."""
    is_place = short.kind == "place" and (
        len(short.words) == 1 or "-".join(short.words) in short.lexicon.places
    )
    if is_place and any(s.head.dep not in {"nsubj", "poss"} for s in short.spans):
        return False
    rest = full.words[len(short.words) :]
    if all(word in ORGANISATION_ENDINGS for word in rest) and len(short.words) > 1:
        return True
    # An event or a product may also start with its maker's name; those end in plain words.
    last = rest[-1]
    is_firm = (
        last in ORGANISATION_ENDINGS or last.endswith("s") or not short.lexicon.is_common(last)
    )
    is_firm = is_firm or last in CLUB_ENDINGS or any(span.has_legal_form for span in full.spans)
    return is_firm and len(rest) < 3 and full.introduced < short.introduced


def _shortens_product(short: Chain, full: Chain, is_prefix: bool) -> bool:
    """The maker's name, or a family's, does not stand for one model."""
    if any(map(has_digit, short.words)):
        return True
    if not is_prefix:
        return short.kind != "person" and not (len(short.words) == 1 and _is_common(short))
    return short.kind == "product" and full.words[-1] in PRODUCT_NOUNS


def _is_common(chain: Chain) -> bool:
    return chain.lexicon.is_common(chain.words[0])


def _is_same_index(short: Chain, full: Chain) -> bool:
    """An index goes by its coined first word, followed by its size or a description."""
    shares_start = short.words[0] == full.words[0] and not _is_common(short)
    return full.kind == "index" and shares_start and all(map(str.isdigit, short.words[1:]))


def _is_variant(short: Chain, full: Chain) -> bool:
    """Two names of products that carry the same model number."""
    models = [next((w for w in chain.words if has_digit(w)), "") for chain in (short, full)]
    return len(models[0]) > 2 and models[0] == models[1] and short.kind == full.kind
