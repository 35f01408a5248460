from newsline.local.language_model import language_model
from newsline_models.parsing import parser as parsing


def test_the_vocabulary_is_dropped_when_it_has_grown_and_the_parse_stays(monkeypatch):
    monkeypatch.setattr(parsing, "NEW_STRINGS", 0)
    own = parsing.Parser(language_model())

    def parsed():
        return [(w.lemma, w.tag, w.dep) for w in own.parse("", "Qzvarn closed mills.").words]

    before = parsed()
    assert "Qzvarn" in own.nlp.vocab.strings
    own.parse("", "It rained.")
    assert "Qzvarn" not in own.nlp.vocab.strings
    assert parsed() == before
