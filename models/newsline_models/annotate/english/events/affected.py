"""Finds those whom an event is about, although they are neither its subject nor its object.

They are an appointee, a firm whose chief comes or goes, and the target of a suit or an inquiry.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.lexicon.nouns import CHIEFS, TITLES
from newsline_models.lexicon.wordlists import wordset

APPOINTING = wordset("appoint choose elect hire install name nominate pick promote recruit tap")
LEAVING = wordset("depart exit quit resign retire")
REMOVING = wordset("dismiss fire force_out oust ouster remove replace sack succeed suspend")
POSTS = (TITLES | CHIEFS | wordset("chairman chairwoman cofounder")) - wordset(
    "analyst attorney dr miss mr mrs ms representative sir spokesman spokesperson spokeswoman"
)
PROCEEDINGS = wordset(
    "action ban case charge claim complaint crackdown fine indictment injunction inquiry "
    "investigation lawsuit litigation penalty probe proceeding raid review ruling sanction "
    "scrutiny subpoena suit verdict"
)
# After these nouns "of" leads to the target too, unlike in "a fine of $5 million".
INQUIRIES = wordset("indictment inquiry investigation probe raid review scrutiny")
INVESTIGATING = wordset("examine investigate probe raid review scrutinise scrutinize")
BRINGING = wordset(
    "announce begin bring close conduct drop end expand file hand impose initiate issue launch "
    "levy lodge open order prepare press slap start widen"
)
AIMED = wordset("against into on")
APPOINTEE_REACH = 12  # words


def affected(
    trigger: Word, arguments: Sequence[Argument], references: References
) -> Iterator[Argument]:
    """`arguments` are those that the grammar gives."""
    action = phrasal_lemma(trigger) if trigger.is_verb else root_of(trigger)
    if trigger.is_verb and (action in APPOINTING or _makes_post(trigger)):
        yield from (("patient", word) for word in _appointee(trigger, references))
    if action in APPOINTING | LEAVING | REMOVING or _leaves_post(trigger):
        firms = _employers(trigger, action, arguments, references)
        yield from (("owner", word) for word in firms)
    yield from (("patient", word) for word in _targets(trigger, references))


def _appointee(verb: Word, references: References) -> list[Word]:
    """In "X named Ida Marsh chairman", the parser often takes the name for part of the title."""
    if verb.child("nsubjpass") or (verb.tag == "VBN" and verb.dep == "acl"):
        return []
    for distance in range(1, APPOINTEE_REACH):
        word = verb.neighbour(distance)
        if word is None or word.tag in {"IN", "TO", "."} or word.tag in {"VBD", "VBZ"}:
            break
        is_named = references.is_name(word) and references.is_mention(word) and word.dep != "poss"
        if is_named and references.chains_of(word)[0].may_be_person:
            return [word]
    return []


def _makes_post(verb: Word) -> bool:
    return verb.lemma == "make" and any(
        word.lemma in POSTS for word in verb.children_by("ccomp", "dobj", "oprd")
    )


def _leaves_post(verb: Word) -> bool:
    if verb.lemma in {"stand", "step"}:  # the parser often takes "down" for a plain adverb
        return any(child.lower in {"aside", "down"} for child in verb.children)
    return verb.lemma == "leave" and verb.is_verb and verb.child("dobj", "ccomp", "oprd") is None


def _employers(
    trigger: Word, action: str, arguments: Sequence[Argument], references: References
) -> list[Word]:
    """X in "X's chairman resigned", "she quit as head of X" and "she resigned from X"."""
    is_own_move = action not in APPOINTING | REMOVING
    holders = [word for role, word in arguments if is_own_move or role == "patient"]
    after = {p.lower: p.children_by("pobj") for p in trigger.children_by("prep")}
    posts = [*holders, *after.get("as", ()), *after.get("from", ())]
    posts += [other for word in holders for other in word.children_by("appos")]
    named = [word for post in posts for word in _bodies_of(post)]
    named += after.get("from", ()) if action not in APPOINTING else ()
    firms = [word for word in named if _is_body(word, references)]
    if firms or action in APPOINTING:
        return firms
    people = (c for word in holders if references.is_sure(word) for c in references.chains_of(word))
    return [
        person.employer.spans[0].head
        for person in people
        if person.employer is not None and person.is_employer_stated and person.nouns & POSTS
    ]


def _bodies_of(post: Word) -> list[Word]:
    """The words that say whose post it is, if the phrase names a post."""
    modifiers = post.children_by("compound", "nmod", "poss")
    for word in modifiers:
        modifiers += word.children_by("compound", "nmod", "poss")
    if not any(word.lemma in POSTS or word.lemma == "board" for word in (post, *modifiers)):
        return []
    links = (child for child in post.children if child.lower in {"at", "of"})
    return modifiers + [word for link in links for word in link.children_by("pobj")]


def _targets(trigger: Word, references: References) -> list[Word]:
    """X in "a probe into X's accounts", "imposed a fine on X" and "is investigating whether X"."""
    objects = trigger.children_by("dobj", "nsubjpass")
    if trigger.is_verb and trigger.lemma in INVESTIGATING:
        clauses = [c for c in trigger.children_by("ccomp") if c.index > trigger.index]
        aims = [*objects, *clauses]
    elif trigger.is_verb and trigger.lemma in BRINGING:
        nouns = [word for word in objects if word.lemma in PROCEEDINGS]
        aims = [word for noun in nouns for word in _aims(noun, trigger)]
    elif trigger.is_noun and trigger.lemma in PROCEEDINGS:
        verb = trigger.head if trigger.dep in {"dobj", "nsubjpass"} else None
        aims = _aims(trigger, verb if verb is not None and verb.lemma in BRINGING else None)
    else:
        return []
    found = (word for aim in aims for word in _answerable(aim, references))
    return [word for word in found if any(c.kind != "place" for c in references.chains_of(word))]


def _aims(noun: Word, verb: Word | None) -> list[Word]:
    """What a proceeding is aimed at. The parser may attach that to the noun or to its verb."""
    links = [child for child in noun.children if child.lower == "of" and noun.lemma in INQUIRIES]
    amounts = [w for of in noun.children if of.lower == "of" for w in of.children_by("pobj")]
    for head in (noun, *amounts, *([verb] if verb else [])):
        links += [child for child in head.children if child.lower in AIMED]
    return [word for link in links for word in link.children_by("pobj", "pcomp")]


def _answerable(aim: Word, references: References) -> list[Word]:
    """The entity itself, or the one whose conduct the phrase or clause describes."""
    if aim.is_verb:
        return aim.children_by("nsubj")
    if references.chains_of(aim):
        return [aim]
    return aim.children_by("poss") + [
        word
        for link in aim.children
        if link.lower in {"at", "by"}
        for word in link.children_by("pobj")
        if _is_body(word, references)
    ]


def _is_body(word: Word, references: References) -> bool:
    kinds = {chain.kind for chain in references.chains_of(word)}
    return references.is_mention(word) and not kinds.isdisjoint({"organisation", "other"})
