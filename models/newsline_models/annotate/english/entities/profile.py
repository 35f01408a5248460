"""What the words around a name say about the thing named."""

from __future__ import annotations

from collections import Counter

from newsline_models.annotate.english.entities.binding import GENDERS, NEUTER, pronoun_bound_by
from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.annotate.english.entities.proper import INNER_CAPITAL
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.lexicon.names import entity_id, has_digit, name_words
from newsline_models.lexicon.nouns import (
    COMPANY_NOUNS,
    CONTINENTS,
    FEMALE,
    INDEX_NOUNS,
    KIN,
    MALE,
    ORGANISATION_ENDINGS,
    SPELLED_TITLES,
    TITLES,
    kind_described_by,
)
from newsline_models.lexicon.verbs import MOVEMENTS, REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Kind

ACTING = {"conj", "dobj", "nsubj"}
LOCATIVES = {"at", "in", "near"}
HUMAN_VERBS = wordset("die divorce graduate marry resign retire step_down testify")
FIRM_VERBS = wordset("acquire lay_off merge recall")
# A firm does something to these; a person seldom does.
FIRM_OBJECTS = wordset(
    "branch depot dividend earning employee factory forecast job loss mill outlook plant profit "
    "production revenue shop staff store worker workforce"
)
# A singular noun of these WordNet fields needs an article, unless it is a name.
COUNTABLE = wordset("animal artifact object plant shape")
KNOWN_VOTES = 4
ACCOUNTS = wordset("share shareholder spokesman spokeswoman stock")
LABEL_KINDS: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organisation",
    "PRODUCT": "product",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "EVENT": "other",
    "LAW": "other",
    "WORK_OF_ART": "other",
}


def describing_nouns(span: NameSpan) -> set[str]:
    """Nouns from titles, appositions and "is a", as in "the carmaker X" and "X, a lender"."""
    head = span.head
    if head.dep in {"compound", "poss", "nmod", "amod", "nummod"}:
        return {title.lower.rstrip(".") for title in span.titles}
    words = [*span.titles, *head.children_by("appos", "compound", "nmod")]
    if head.dep == "appos" and head.head is not None:
        words.append(head.head)
    if head.dep == "nsubj" and head.head is not None and head.head.lemma == "be":
        words += head.head.children_by("attr")
    common = (
        word for word in words if word.tag == "NN" or word.lower in TITLES or word in span.titles
    )
    nouns = {word.lemma.replace(".", "") for word in common if word not in span.words}
    return {SPELLED_TITLES.get(noun, noun) for noun in nouns}


def grammatical_kind(span: NameSpan) -> Kind | None:
    """Only a person is "who" or resigns; only a firm closes "its" mill or has shares."""
    head, above = span.head, span.head.head
    relatives = {w.lower for clause in head.children_by("relcl") for w in clause.children[:1]}
    pronoun = pronoun_bound_by(head)
    lives = head.dep in {"nsubj", "nsubjpass"} and above and phrasal_lemma(above) in HUMAN_VERBS
    if lives or pronoun in GENDERS or any(title.lower in TITLES for title in span.titles):
        return "person"
    if "who" in relatives and name_words(span.text)[-1] not in ORGANISATION_ENDINGS:
        return "person"
    has_accounts = head.dep == "compound" and above is not None and above.lemma in ACCOUNTS
    is_firm = head.label != "GPE" and (pronoun in NEUTER or _does_business(head))
    return "organisation" if has_accounts or is_firm or span.tickers else None


def _does_business(subject: Word) -> bool:
    verb = subject.head
    if verb is None or subject.dep != "nsubj" or verb.lemma in REPORTING - {"report", "announce"}:
        return False
    objects = (word.lemma for word in verb.children_by("dobj") if not word.child("poss"))
    return phrasal_lemma(verb) in FIRM_VERBS or not FIRM_OBJECTS.isdisjoint(objects)


def acts_like_a_firm(word: Word) -> bool:
    """Whether a sentence's first word must be a name, as in "Lantern closed its last shop"."""
    noun = word.lexicon.nouns.get(word.lower)
    if noun is None or noun.field not in COUNTABLE or word.lower.endswith("s") or word.children:
        return False
    return pronoun_bound_by(word) in NEUTER or _does_business(word)


def gender_of(span: NameSpan) -> str:
    """Returns "he" or "she", if a title, a word such as "sister" or a bound pronoun shows it."""
    nouns = describing_nouns(span)
    genders = {KIN[noun] for noun in nouns if noun in KIN}
    genders |= {gender for gender, own in (("he", MALE), ("she", FEMALE)) if nouns & own}
    if len(genders) == 1:
        return genders.pop()
    verb = span.head.head
    speaks = verb is not None and verb.lemma in REPORTING  # "bought her shares" shows nothing
    return GENDERS.get(pronoun_bound_by(span.head), "") if speaks else ""


def kind_votes(span: NameSpan, nouns: set[str]) -> Counter[Kind]:
    """Evidence for each kind from one mention; the name's own words weigh most."""
    votes: Counter[Kind] = Counter()
    head = span.head
    if label := next((w.label for w in reversed(span.words) if w.label in LABEL_KINDS), None):
        votes[LABEL_KINDS[label]] += 1
    if (id_ := entity_id(span.text)) in head.lexicon.places or id_ in CONTINENTS:
        votes["place"] += 1
    elif label == "GPE" and not (head.head is not None and head.head.lower in LOCATIVES):
        votes = Counter({"other": 1})  # the recogniser takes many an unknown firm for a town
    elif label in {"FAC", "LOC"} and head.dep in ACTING and not head.child("det"):
        votes = Counter({"other": 1})
    for noun in sorted(nouns):
        if (kind := kind_described_by(noun, head.lexicon)) is not None:
            votes[kind] += 2 if label == "PERSON" else 3
    if (kind := grammatical_kind(span)) is not None and not votes["place"]:
        votes[kind] += 2
    if span.known is not None and not (span.titles and kind == "person"):
        votes[span.known.kind] += KNOWN_VOTES * (1 + (span.known.kind != "organisation"))
    words, after = span.key, span.words[-1].neighbour(1)
    modifies = head.dep in {"compound", "nmod", "nummod", "amod"} and after and after.text != ","
    modified = head.head if modifies else None
    if span.has_legal_form or span.tickers:
        votes["organisation"] += 5
    elif span.known is not None:
        pass  # the name's shape says less than the table
    elif words[-1] in INDEX_NOUNS or (modified is not None and modified.lemma in INDEX_NOUNS):
        votes["index"] += 0 if label == "GPE" else 8
    elif _moves_like_an_index(head):
        votes["index"] += 6
    elif (head.mask == "name" and not votes["place"]) or (
        modified is not None and modified.lemma in COMPANY_NOUNS | {"bank"} and votes["other"]
    ):
        votes["organisation"] += 2
    elif INNER_CAPITAL.match(span.text):
        votes["product"] += 2
    elif any(map(has_digit, words[1:])) or (has_digit(words[0]) and len(words[0]) > 2):
        votes["product"] += 4
    elif (
        len(words) > 1
        and kind_described_by(words[-1], head.lexicon) == "product"
        and label != "ORG"
    ):
        votes["product"] += 2
    elif len(words) > 1 and words[-1] in ORGANISATION_ENDINGS:
        votes["organisation"] += 3
    elif _is_counted(head) and not votes["place"] and len(words) == 1:
        votes["product"] += 0 if span.text.isupper() else 2
    if head.dep == "nsubj" and head.head is not None and head.head.lemma in REPORTING:
        votes["organisation" if label != "PERSON" else "person"] += 1  # products do not speak
    return +votes


def _is_counted(head: Word) -> bool:
    """Firms and people of one-word names take no article; products do."""
    return head.dep not in {"compound", "nmod", "poss"} and head.child("det") is not None


def _moves_like_an_index(head: Word) -> bool:
    verb = head.head
    if head.dep != "nsubj" or verb is None or not (verb.lemma in MOVEMENTS or verb.lemma == "be"):
        return False
    following = [word for n in range(8) if (word := verb.neighbour(n)) is not None]
    is_scored = any(word.lemma == "point" for word in following)
    if is_scored and (head.label != "PERSON" or head.child("det") is not None):
        return True
    is_definite = head.child("det", "poss") is not None
    return is_definite and any(word.lower in {"%", "percent"} for word in following)
