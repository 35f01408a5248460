"""Reads an event's agent and patient (PropBank's A0 and A1) from the dependency tree."""

from __future__ import annotations

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.affected import affected
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import auxiliaries, phrasal_lemma, tense_of
from newsline_models.lexicon.nouns import ATTRIBUTES
from newsline_models.lexicon.verbs import LIGHT, MOVEMENTS, REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Role

RELATIVES = wordset("that which who whom")
# With these verbs the object performs the second action: in "asked X to leave", X leaves.
OBJECT_CONTROL = wordset(
    "accuse advise allow ask authorise authorize bar cause choose convince enable encourage expect "
    "force help invite lead order permit persuade prevent prompt push require select tell urge want"
)
# The same holds for these verbs, but only after a preposition: "fined X for polluting".
BLAMING = wordset(
    "arrest blame charge condemn convict criticise criticize dismiss fine fire indict investigate "
    "jail penalise penalize praise punish sack sentence sue suspect suspend thank"
)
# Verbs whose patient follows a preposition.
PREPOSITIONAL = {
    "with": wordset(
        "agree ally collaborate collide compete deal meet merge negotiate partner settle sign "
        "speak talk team work"
    ),
    "for": wordset("apply ask bid call opt pay search vote wait"),
    "against": wordset("compete file rule vote"),
    "in": wordset("invest"),
    "on": wordset("comment depend rely work"),
    "to": wordset("award deliver give grant hand lease lend lose offer pay sell supply transfer"),
    "from": wordset("acquire buy lease order purchase"),
}
NOMINAL_ROLES: dict[str, Role] = {
    "by": "agent",
    "from": "agent",
    "between": "agent",
    "of": "patient",
    "for": "patient",
    "with": "patient",
    "against": "patient",
    "to": "patient",
}
PARTITIVES = wordset(
    "all any batch dozen each fleet half many most number one pair some total unit"
)
# After these words "in X" names what changes ("a rise in X"), not a place ("a meeting in X").
CHANGES = MOVEMENTS | wordset("crash cut decrease grow increase invest recover strike")
# The subject of these verbs takes part in the event that the object names: "X faces a lawsuit".
UNDERGOING = wordset("cease enter exit extend face halt resume seek stop suspend")
SHARING_SUBJECT = wordset("acomp advcl advmod attr ccomp conj dep oprd prt xcomp")
MAX_STEPS = 8


def find_arguments(trigger: Word, references: References) -> list[Argument]:
    """Returns the head word of each argument. "X and Y" counts as two arguments."""
    direct = (_of_verb if trigger.is_verb else _of_nominal)(trigger, references)
    found: dict[Word, Role] = {}
    for role, head in (*direct, *affected(trigger, direct, references)):
        for word in _members(_antecedent(head), references):
            found.setdefault(word, role)
    return [(role, word) for word, role in found.items() if word is not trigger]


def subject_of(verb: Word, steps: int = MAX_STEPS) -> Word | None:
    """Returns the verb's subject, even if it is shared, controlled or relativised.

    X is the subject of "close" in "X will cut jobs and close", "asked X to close" and "X, which
    will close".
    """
    if (own := verb.child("nsubj", "nsubjpass", "csubj")) is not None:
        return _antecedent(own)
    head = verb.head
    if head is None or not steps or verb.child("expl") is not None:
        return None
    if verb.dep in {"relcl", "acl", "amod"}:
        return _subject_through_noun(verb, head, steps)
    if verb.dep in {"pcomp", "pobj"} and head.head is not None:
        head = head.head
        if head.is_noun:
            return _owner(head, steps)
    elif verb.dep not in SHARING_SUBJECT:
        return None
    if verb.dep == "ccomp" and verb.tag == "VB" and not verb.child("aux"):
        return None  # a quoted command has no subject
    if verb.dep == "ccomp" and tense_of(verb) != "none" and head.dep == "relcl":
        return head.head  # "a market that it predicts will grow"
    is_blamed = verb.dep == "pcomp" and head.lemma in BLAMING
    is_controlled = is_blamed or (verb.dep != "conj" and head.lemma in OBJECT_CONTROL)
    if is_controlled and (patient := head.child("dobj")):
        return patient
    return _owner(head, steps) if head.is_noun else subject_of(head, steps - 1)


def _subject_through_noun(verb: Word, noun: Word, steps: int) -> Word | None:
    """Returns the subject of a verb that modifies a noun.

    In "its plan to close" the subject is the plan's owner. In "the firm running it" it is the noun
    itself.
    """
    is_complement = verb.dep == "acl" and any(aux.tag == "TO" for aux in verb.children)
    return _owner(noun, steps) if is_complement and not noun.tag.startswith("NNP") else noun


def _owner(noun: Word, steps: int) -> Word | None:
    if (possessor := noun.child("poss")) is not None:
        return possessor
    verb = next((above for above in noun.ancestors() if above.is_verb), None)
    subject = subject_of(verb, steps - 1) if verb is not None else None
    return None if subject is noun else subject


def is_passive(verb: Word) -> bool:
    if verb.tag != "VBN" or verb.child("nsubj") is not None:
        return verb.child("nsubjpass") is not None
    helpers = auxiliaries(verb)
    if helpers:
        return any(helper.dep == "auxpass" for helper in helpers)
    return verb.dep in {"acl", "amod", "advcl", "relcl", "acomp", "oprd"} or bool(
        verb.child("agent")
    )


def _of_verb(verb: Word, references: References) -> list[Argument]:
    arguments: list[Argument] = []
    if (subject := subject_of(verb)) is not None:
        arguments.append(("patient" if is_passive(verb) else "agent", subject))
        arguments += [("owner", word) for word in _owners(subject, references)]
    for child in verb.children:
        if child.dep in {"dobj", "dative", "oprd", "attr"} and child.tag != "IN":
            arguments.append(("patient", child))
        elif child.dep == "agent":
            arguments += [("agent", word) for word in child.children_by("pobj")]
        elif child.dep in {"prep", "dative"} and verb.lemma in PREPOSITIONAL.get(child.lower, ()):
            arguments += [("patient", word) for word in child.children_by("pobj")]
        elif child.dep == "ccomp" and verb.lemma in OBJECT_CONTROL and child.tag == "VB":
            arguments += [("patient", word) for word in child.children_by("nsubj")]
    if verb.lemma in PREPOSITIONAL["to"]:  # the parser often attaches "to X" to the object
        below = (
            w for thing in verb.children_by("dobj") for w in thing.subtree() if w.lower == "to"
        )
        arguments += [("patient", w) for to in below for w in to.children_by("pobj")]
    if verb.child("dobj") is None and not is_passive(verb):
        arguments += [("patient", word) for word in _shared_objects(verb)]
    return arguments


def _owners(subject: Word, references: References) -> list[Word]:
    """Returns X in "X's profit", "X shares" and "shares of X"."""
    if subject.lemma not in ATTRIBUTES:
        return []
    after = [w for p in subject.children if p.lower in {"of", "in"} for w in p.children_by("pobj")]
    owners = subject.children_by("poss", "compound") + after
    return [word for word in owners if _may_take_part(word, references)]


def relativised_object(verb: Word) -> Word | None:
    """Returns the implied object of a relative clause: "mill" in "the mill that it closed"."""
    subject = verb.child("nsubj")
    if verb.dep != "relcl" or subject is None or subject.lower in RELATIVES:
        return None
    is_adverbial = verb.children[0].tag in {"WRB", "IN"}
    is_complete = is_adverbial or verb.child("ccomp", "xcomp", "attr", "acomp")
    if is_complete or any(word.lower not in RELATIVES for word in verb.children_by("dobj")):
        return None
    return None if subject.child("poss") and subject.children[0].tag == "WP$" else verb.head


def _shared_objects(verb: Word) -> list[Word]:
    """Returns the implied objects of a verb that has none: X for "builds and sells X".

    In a relative clause, this is the noun that the clause describes.
    """
    if (gap := relativised_object(verb)) is not None:
        return [gap]
    close = [other for other in verb.conjuncts() if other.index - verb.index <= 2]
    return [word for other in close for word in other.children_by("dobj")]


def has_light_verb(noun: Word) -> bool:
    """Whether the noun and the light verb above it express one event, as in "signed a deal"."""
    verb = noun.head
    is_object = noun.dep in {"dobj", "nsubjpass"}
    return is_object and verb is not None and phrasal_lemma(verb) in LIGHT - {"announce"}


def _of_nominal(noun: Word, references: References) -> list[Argument]:
    arguments: list[Argument] = []
    if not noun.is_noun:  # an adjective: "the mill is idle"
        subject = subject_of(noun)
        if subject is None:
            return []
        owners = _owners(subject, references)
        return [("patient", subject), *(("owner", word) for word in owners)]
    for child in noun.children:
        if child.dep == "poss":
            arguments.append(("agent", child))
        elif child.dep in {"compound", "nmod"} and _may_take_part(child, references):
            arguments.append(("patient", child))
        elif child.dep == "prep" and child.lower in NOMINAL_ROLES:
            arguments += [(NOMINAL_ROLES[child.lower], w) for w in child.children_by("pobj")]
        elif child.dep == "prep" and child.lower in {"at", "in"} and root_of(noun) in CHANGES:
            changing = child.children_by("pobj")
            arguments += [("patient", w) for w in changing if _may_take_part(w, references)]
    arguments = [
        (role, word)
        for role, word in arguments
        if word.dep == "poss" or not _is_place(word, references)
    ]
    if not any(role == "agent" for role, _ in arguments):
        arguments += [("agent", word) for word in _supporting_subject(noun, references)]
    return arguments


def _may_take_part(modifier: Word, references: References) -> bool:
    return any(chain.kind != "place" for chain in references.chains_of(modifier))


def _is_place(word: Word, references: References) -> bool:
    """Trusts only the GPE label: spaCy often puts its other place labels on people and firms."""
    return word.label == "GPE" and not _may_take_part(word, references)


def _supporting_subject(noun: Word, references: References) -> list[Word]:
    """Returns the agent that an event noun takes from its verb's subject.

    This is X in "X made an offer", "X is on leave" and "X said in a statement".
    """
    while noun.dep == "conj" and noun.head is not None:
        noun = noun.head
    verb = noun.head
    if verb is not None and noun.dep == "nsubjpass" and verb.lemma in LIGHT:
        return [word for by in verb.children_by("agent") for word in by.children_by("pobj")]
    if verb is not None and noun.dep == "pobj" and _shares_subject(noun, verb):
        verb = verb.head
    elif verb is None or noun.dep != "dobj" or phrasal_lemma(verb) not in LIGHT | UNDERGOING:
        return []
    subject = subject_of(verb) if verb is not None and verb.is_verb else None
    if verb is None or subject is None:
        return []
    # A person who announces a closure is a spokesperson, not the one who closes.
    is_person = any(chain.kind == "person" for chain in references.chains_of(subject))
    return [] if is_person and noun.dep == "dobj" and verb.lemma in REPORTING else [subject]


def _shares_subject(noun: Word, preposition: Word) -> bool:
    """Whether the verb's subject takes part in the event named after the preposition.

    Examples: "is in talks", "spoke in a statement", "ended with a loss".
    """
    verb = preposition.head
    if verb is None or preposition.index < verb.index:
        return False
    if preposition.lower in {"after", "following", "with"}:
        return root_of(noun) in CHANGES and noun.child("det") is not None
    is_singular_or_state = noun.tag == "NN" or verb.lemma == "be"
    return preposition.lower in {"during", "for", "in", "on"} and is_singular_or_state


def _antecedent(word: Word) -> Word:
    """Returns the noun that a relative pronoun stands for, or else the word itself."""
    if word.lower in RELATIVES:
        clause = next((above for above in word.ancestors() if above.dep == "relcl"), None)
        if clause is not None and clause.head is not None:
            return clause.head
    return word


def _model_after(maker: Word, references: References) -> Word | None:
    """Returns the product in 'Varnholt 900 "Starling"', if the maker was parsed as the head."""
    number = maker.neighbour(1)
    if number is None or not (number.text[0].isdigit() and references.is_name(maker)):
        return None
    for word in (number, *maker.children_by("appos")):
        is_model = any(chain.kind == "product" for chain in references.chains_of(word))
        if is_model and not references.in_one_name(maker, word):
            return word
    return None


def _members(head: Word, references: References) -> list[Word]:
    members = []
    for word in (head, *head.conjuncts()):
        whole = [w for of in word.children if of.lower == "of" for w in of.children_by("pobj")]
        is_part = word.tag == "CD" or word.lemma in PARTITIVES
        is_whole = is_part and whole and not references.chains_of(word)
        members += whole if is_whole else [_model_after(word, references) or word]
    return [member for member in members if not member.is_verb or references.chains_of(member)]
