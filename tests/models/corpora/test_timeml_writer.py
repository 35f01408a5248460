import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsline.methods import load_method
from newsline_models.corpora.timeml import read_timeml
from newsline_models.corpora.timeml_writer import write_timeml
from newsline_models.records import Annotation, Article


@pytest.fixture
def written(parser):
    def write(text, *, title="", published="2025-03-10T23:00:00-05:00", method="tc+lcv1"):
        article = Article(id="a&1", title=title, text=text, published=published)
        document = parser.parse(title, text)
        annotation = load_method(method).annotator.annotate_parsed(article, document)
        return read_timeml(write_timeml(article, annotation).encode(), "unnamed")

    return write


def quoted(document, markup):
    return getattr(document.article, markup.field)[markup.start : markup.end]


def links(document):
    names = {"t0": "creation"}
    names |= {m.attributes["tid"]: quoted(document, m) for m in document.tagged("TIMEX3")}
    events = {m.attributes["eid"]: quoted(document, m) for m in document.tagged("EVENT")}
    names |= {instance["eiid"]: events[instance["eventID"]] for instance in document.instances}
    return {
        (
            names[link["eventInstanceID"]],
            link["relType"],
            names[link.get("relatedToTime") or link["relatedToEventInstance"]],
        )
        for link in document.links
    }


def test_the_article_is_read_back_with_the_publishers_day(written):
    text = "R&D <b>closed</b> on Friday.\r\nIt reopened."
    assert written(text, title="Mill closes").article == Article(
        id="a&1", title="Mill closes", text=text, published="2025-03-10"
    )


def test_all_four_types_of_time_expression_have_values(written):
    document = written(
        "The mill closed on Friday for three weeks. It opens daily. A fire began at 9 a.m. today."
    )
    found = {m.attributes["type"]: m.attributes["value"] for m in document.tagged("TIMEX3")}
    assert found.keys() == {"DATE", "DURATION", "SET", "TIME"}
    assert (found["DATE"], found["DURATION"]) == ("2025-03-07", "P3W")


@pytest.mark.parametrize("method", ["default", "tc+lcv1"])
def test_events_link_to_their_times_and_to_simultaneous_events(written, method):
    document = written("The mill closed on Friday while workers protested.", method=method)
    assert links(document) == {
        ("closed", "IS_INCLUDED", "Friday"),
        ("protested", "IS_INCLUDED", "Friday"),
        ("protested", "SIMULTANEOUS", "closed"),
    }


def test_a_starting_point_begins_an_event_and_the_creation_time_includes_one(written):
    assert links(written("The firm will run the mill from June 2026. Marsh resigned.")) == {
        ("run", "BEGUN_BY", "June 2026"),
        ("resigned", "IS_INCLUDED", "creation"),
    }


def test_events_have_a_class_and_instances_a_tense_aspect_and_polarity(written):
    document = written("Marsh said the mill had not closed. It will be hiring.")
    classes = [markup.attributes["class"] for markup in document.tagged("EVENT")]
    assert classes == ["REPORTING", "OCCURRENCE", "OCCURRENCE"]
    assert [(i["tense"], i["aspect"], i["polarity"], i["pos"]) for i in document.instances] == [
        ("PAST", "NONE", "POS", "VERB"),
        ("PAST", "PERFECTIVE", "NEG", "VERB"),
        ("FUTURE", "PROGRESSIVE", "POS", "VERB"),
    ]


def test_control_characters_do_not_shift_the_markup(written):
    document = written("Notice \x00\x1b. The mill closed on Friday.")
    assert ("closed", "IS_INCLUDED", "Friday") in links(document)


def test_an_undated_article_has_an_unknown_creation_time(written):
    document = written("The mill closed.", published=None)
    assert (document.creation_time, document.links) == ("XXXX-XX-XX", [])


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("<>&]\r\x0b\ud800\uffff")))
def test_any_text_is_well_formed_and_keeps_its_length(text):
    content = write_timeml(Article(id=text, title=text, text=text), Annotation(article=text))
    article = read_timeml(content.encode(), "unnamed").article
    assert len(article.text) == len(article.title) == len(text)
