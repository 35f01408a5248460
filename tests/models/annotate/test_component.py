import subprocess
import sys
from datetime import date

import pytest
import spacy
from spacy.tokens import DocBin

import newsline
from newsline.local.language_model import language_model

TEXT = "Varnholt Steel closed its coastal mill on Monday. It had hired Ida Marsh in 2019."
USAGE = f"""
import sys, spacy
nlp = spacy.load(sys.argv[1])
nlp.add_pipe("newsline")
doc = nlp.make_doc({TEXT!r})
doc._.published = "2025-03-12"
print(*(event.date for event in nlp(doc)._.annotation.events))
"""


@pytest.fixture(scope="module")
def nlp():
    loaded = spacy.load(language_model())
    loaded.add_pipe("entity_ruler", before="ner").add_patterns(
        [
            {"label": "ORG", "pattern": "blue heron", "id": "heron"},
            {"label": "ORG", "pattern": "blue heron shipping", "id": "heron"},
        ]
    )
    loaded.add_pipe("newsline")
    return loaded


def run(nlp, text, published="2025-03-12"):
    doc = nlp.make_doc(text)
    doc._.published = published
    return nlp(doc)


def events(annotation):
    return [
        (event.text, event.date, [one.name for one in event.participants if one.name])
        for event in annotation.events
    ]


def test_spacy_finds_the_component_without_an_import():
    done = subprocess.run([sys.executable, "-c", USAGE, language_model()], capture_output=True)
    assert done.stdout.split() == [b"2025-03-10", b"2019"], done.stderr


@pytest.mark.parametrize("published", ["2025-03-12", date(2025, 3, 12), "2025-03-12T08:00+01:00"])
def test_it_finds_what_annotate_finds(nlp, published):
    expected = newsline.annotate({"text": TEXT, "published": "2025-03-12"})
    annotation = run(nlp, TEXT, published)._.annotation
    assert isinstance(annotation, newsline.Annotation)
    assert events(annotation) == events(expected) != []


def test_the_users_rules_make_entities_and_a_pattern_id_joins_them(nlp):
    text = "On Monday blue heron shipping bought a tanker. In 2019 blue heron sold a dock."
    assert events(run(nlp, text)._.annotation) == [
        ("bought", "2025-03-10", ["blue heron shipping"]),
        ("sold", "2019", ["blue heron shipping"]),
    ]


def test_offsets_are_those_of_the_doc_whatever_its_whitespace(nlp):
    text = "\n  " + TEXT.replace(" ", "  ").replace(".  ", ".\r\n\r\n")
    found = run(nlp, text)._.annotation.events
    assert [text[event.start : event.end] for event in found] == ["closed", "hired"]


def test_another_pipeline_works_without_the_pinned_ones_vectors():
    other = spacy.load(language_model())
    other.meta["name"] = "of_my_own"
    other.add_pipe("newsline")
    annotation = run(other, TEXT)._.annotation
    assert [event.date for event in annotation.events] == ["2025-03-10", "2019"]


def test_the_annotation_is_saved_with_the_doc(nlp):
    doc = run(nlp, TEXT)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert loaded._.annotation == doc._.annotation


@pytest.mark.parametrize("text", ["", " \n "])
def test_an_empty_text_has_no_events(nlp, text):
    assert nlp(text)._.annotation.events == ()


def test_mistakes_are_named(nlp):
    with pytest.raises(newsline.InputError, match="published"):
        run(nlp, TEXT, "last Tuesday")
    with pytest.raises(newsline.NewslineError, match="English"):
        spacy.blank("de").add_pipe("newsline")
    (blank := spacy.blank("en")).add_pipe("newsline")
    with pytest.raises(newsline.NewslineError, match="tagger, parser"):
        blank(TEXT)
