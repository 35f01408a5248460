"""Groups of the parser's labels that several steps test for."""

from newsline_models.lexicon.wordlists import wordset

NAME_LABELS = wordset("EVENT FAC GPE LAW LOC ORG PERSON PRODUCT WORK_OF_ART")
PREMODIFIERS = wordset("amod compound nmod nummod poss")
