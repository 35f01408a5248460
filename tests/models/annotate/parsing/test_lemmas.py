import spacy

from newsline.local.language_model import language_model
from newsline_models.annotate.english.parsing.lemmas import lemma_finder

TEXT = (
    "The companies' axes were dying, and two mills have been closed. "
    "Larger firms hoped it was hopping; she said the buses and analyses had qzvarned. "
    "They'd told me it wasn't goin' well, and we won't ask them."
)


def test_the_lemmas_are_those_that_spacy_gives():
    words = spacy.load(language_model())(TEXT)
    lemma = lemma_finder(spacy.load(language_model()))
    found = [lemma(word.text, word.tag_, word.dep_) for word in words]
    assert found == [word.lemma_.lower() for word in words]
    assert {"company", "close", "hope", "large"} <= set(found)
