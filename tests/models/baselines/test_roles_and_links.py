import pytest

from newsline.methods import load_method
from newsline_models.records import Article


@pytest.fixture
def events(parser):
    def annotate(text, *triggers, published="2025-03-10"):
        document = parser.parse("", text)
        marked = {("text", word.start) for word in document.words if word.text in triggers}
        article = Article(id="a", text=text, published=published)
        return load_method("tc+lcv1").annotator.annotate_parsed(article, document, marked).events

    return annotate


def names(event):
    return {participant.name for participant in event.participants} - {None}


def test_a_verb_keeps_only_its_agent_and_patient(events):
    (hired,) = events("Varnholt Steel hired Ida Marsh despite Oskar Lind.", "hired")
    assert names(hired) == {"Varnholt Steel", "Ida Marsh"}


def test_a_pronoun_counts_as_its_entity(events):
    (resigned,) = events("Ida Marsh ran the mill. She resigned.", "resigned")
    assert names(resigned) == {"Ida Marsh"}


def test_a_noun_takes_every_entity_of_its_sentence(events):
    text = "Ida Marsh met Oskar Lind after the strike. Varnholt Steel was silent."
    (strike,) = events(text, "strike")
    assert names(strike) == {"Ida Marsh", "Oskar Lind"}


def test_a_simultaneous_event_takes_its_partners_date(events):
    text = "The mill closed on Friday while workers protested."
    closed, protested = events(text, "closed", "protested")
    assert (closed.date, closed.date_basis) == ("2025-03-07", "stated")
    assert (protested.date, protested.date_basis) == ("2025-03-07", "inferred")


def test_a_date_also_passes_up_from_a_simultaneous_clause(events):
    text = "Workers protested when the mill closed on Friday."
    assert [event.date for event in events(text, "protested", "closed")] == ["2025-03-07"] * 2


@pytest.mark.parametrize(
    ("opening", "date"), [("At the same time", "2025-03-09"), ("After that", "2025-03-10")]
)
def test_only_a_simultaneous_sentence_shares_the_previous_sentences_date(events, opening, date):
    text = f"The board met yesterday. {opening}, the union published its demands."
    assert events(text, "met", "published")[1].date == date


def test_an_unlinked_event_has_the_creation_time_if_there_is_one(events):
    assert events("The mill closed.", "closed")[0].date == "2025-03-10"
    assert events("The mill closed.", "closed", published=None)[0].date is None
