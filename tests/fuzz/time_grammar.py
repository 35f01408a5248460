"""Any sentence, with any parse, gives ordered time expressions with real dates.

The input chooses the words, the tags and the tree, so spaCy does not run. Confirm a fault with the
real parser, which may never give that tree.
"""

import random
import re
from datetime import date
from itertools import pairwise
from re import _parser

from newsline.methods import load_method
from newsline_models.annotate.english.parsing.document import Document, Sentence, Word
from newsline_models.annotate.english.timex import find_time_expressions
from newsline_models.annotate.english.timex.grammar import CUE_WORDS, RULES

MODELS = load_method().annotator.parser.models
PATTERNS = [_parser.parse(rule.pattern.pattern) for rule in RULES]
DAYS = (None, date.min, date.max, date(1, 12, 31), date(9999, 1, 1), date(2024, 2, 29))
LINKS = "in on at to and or from between since until by of for , . - will was said had shut"
ODD = "0 00 0000 9999 99th 0th 1/0 1.2.3 24:00 31/31/31 '00 ٣ ٢٠٢٤ ² ½ İ ſ K \u200b \xad ( ) $ %"
VOCABULARY = [*LINKS.split() * 8, *ODD.split(), *sorted(set().union(*CUE_WORDS.values()))]
TAGS = re.findall(r"\S+", "NN NNP NNS CD IN DT JJ RB VB VBD VBN VBZ VBG VBP MD TO CC PRP POS . ,")
DEPS = re.findall(
    r"\w+",
    "pobj prep npadvmod nsubj nsubjpass dobj aux auxpass ccomp xcomp advcl relcl acl conj compound "
    "amod nmod nummod poss appos advmod mark det attr punct",
)
SEEDS = [random.Random(seed).randbytes(400) for seed in range(200)]


def check(data):
    numbers = iter(data)

    def pick(options):
        return options[next(numbers, 0) % len(options)]

    published = pick([*DAYS, date.fromordinal(1 + int.from_bytes(data[-3:]) % 3_652_059)])
    pieces = []
    for _ in range(pick(range(1, 7))):
        pieces += [pick([" ", " ", "-", ""]), pick(pick([VOCABULARY[:200], VOCABULARY[200:]]))]
        pieces += _sample(pick(PATTERNS), pick)
    text = pick([str, str.title, str.upper])("".join(pieces))
    try:
        found = find_time_expressions(_document(text, pick), published)
        assert all(one.last.index < other.first.index for one, other in pairwise(found))
        assert all(date.fromisoformat(f"{one.date}-01-01"[:10]) for one in found if one.date)
    except Exception as error:
        error.add_note(f"{text!r}, published {published}")
        raise


def _sample(pattern, pick):
    """Yields the characters of a text that matches a rule, since random words seldom do."""
    for kind, value in pattern:
        match str(kind):
            case "LITERAL":
                yield chr(value)
            case "RANGE":
                yield chr(pick(range(value[0], value[1] + 1)))
            case "CATEGORY":
                yield pick("0912345678")
            case "IN":
                is_gap = [one for _, one in value] == [ord(" "), ord("-")]
                yield from pick("       -") if is_gap else _sample([pick(value)], pick)
            case "BRANCH":
                yield from _sample(pick(value[1]), pick)
            case "SUBPATTERN":
                yield from _sample(value[-1], pick)
            case "MAX_REPEAT" | "MIN_REPEAT":
                for _ in range(pick(range(value[0], min(value[1], 5) + 1))):
                    yield from _sample(value[2], pick)


def _document(text, pick):
    document = Document("", text, [], [], None, MODELS)
    for index, token in enumerate(re.finditer(r"\w+(?:[.,:/]\w+)*|\S", text)):
        if not index or document.words[-1].text == ".":
            document.sentences.append(Sentence(len(document.sentences), "text", 0, []))
        sentence, lower = document.sentences[-1], token[0].lower()
        parse = pick(TAGS), "ROOT", pick(["", "DATE", "ORG", "PERSON"]), False
        word = Word(index, token[0], lower, lower, *parse, *token.span(), sentence, MODELS.lexicon)
        sentence.words.append(word)
        document.words.append(word)
    for sentence in document.sentences:
        placed = [pick(sentence.words)]
        for word in sentence.words:
            if word is not placed[0]:
                word.attach(pick(placed), pick(DEPS))
                placed.append(word)
    return document
