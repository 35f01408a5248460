import spacy

from newsline.local.language_model import language_model
from newsline_models.annotate.english.parsing import parser as parsing


def test_reloading_a_grown_vocabulary_does_not_change_the_parse(models, monkeypatch):
    monkeypatch.setattr(parsing, "NEW_STRINGS", 0)
    own = parsing.Parser(language_model(), models)

    def parsed():
        return [(w.lemma, w.tag, w.dep) for w in own.parse("", "Qzvarn closed mills.").words]

    before = parsed()
    assert "Qzvarn" in own.nlp.vocab.strings
    own.parse("", "It rained.")
    assert "Qzvarn" not in own.nlp.vocab.strings
    assert parsed() == before


def test_names_keep_their_offsets_in_a_text_of_many_paragraphs(parser):
    count = 2 * parsing.PARAGRAPHS_AT_ONCE + 1
    words = parser.parse("", "The factory was bought by Microsoft.\n\n" * count).words
    assert [(w.text, w.label) for w in words if w.label] == [("Microsoft", "ORG")] * count


def test_a_text_that_was_just_seen_is_not_parsed_again(parser, monkeypatch):
    def parsed():
        words = parser.parse("Steel maker shuts mill", "Microsoft closed its Leeds office.").words
        found = [(w.lemma, w.tag, w.dep, w.label, w.start, len(w.children)) for w in words]
        words[0].tag = "changed by a later step"
        return found

    before = parsed()
    monkeypatch.setattr(parser.steps, "parse", None)
    assert parsed() == before


def test_a_text_of_symbols_is_parsed_in_batches_of_few_tokens(parser, monkeypatch):
    parse, sizes = parser.steps.parse, []

    def counting(paragraphs):
        parsed = parse(paragraphs)
        sizes.append(len(parsed.tokens))
        return parsed

    monkeypatch.setattr(parser.steps, "parse", counting)
    assert len(parser.parse("", "=" * 24_000).words) == sum(sizes) == 24_000
    assert max(sizes) <= 20_000


def test_ordinary_words_and_special_cases_are_tokenised_as_by_spacy(parser):
    text = "Im sure they cannot (and won't) sell 5km of cable, gonna pay US$3 at 5pm, Mr. Li said."
    own, stock = parser.nlp.tokenizer(text), spacy.load(language_model()).tokenizer(text)
    assert [(one.text, one.norm_) for one in own] == [(one.text, one.norm_) for one in stock]
