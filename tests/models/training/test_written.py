import pytest

from newsline_models.models import Models
from newsline_models.training.encoder import written

STORY = """A notice.
##
# 2018-09-12
{A} to [1 shut] its mill
{A} will [1 close] the mill that it [2 bought] from {B}, {P} said.
“It was hard,” {p} added.
> 1* operations planned 2019 | {A} |
> 2 deal happened ? | {A}; {P} | {B}
# 2018-11-02
Town mourns {A}’s [1 closure]
Nobody was surprised.
> 1 operations happened 2018-10 | {A} |
"""


@pytest.fixture
def story(tmp_path, monkeypatch):
    (tmp_path / "mills.txt").write_text(STORY, encoding="utf-8")
    monkeypatch.setattr(written, "FOLDER", tmp_path)
    return list(written.read_written(Models()))


def triggers(article, event):
    return [getattr(article, field)[start:].split()[0] for field, start in event.mentions]


def test_marks_become_offsets_into_the_filled_text(story):
    article, labels = story[0]
    closure, deal = labels.events
    assert triggers(article, closure) == ["shut", "close"]
    assert (closure.leading, closure.status, closure.date) == (True, "planned", "2019")
    (firm, person), (seller,) = deal.actors, deal.targets
    assert article.text == (
        f"{firm} will close the mill that it bought from {seller}, {person} said.\n"
        f"“It was hard,” {person.split()[-1]} added."
    )


def test_the_articles_of_a_story_share_names_and_events(story):
    (_, first), (_, second) = story
    assert second.events[0].id == first.events[0].id != first.events[1].id
    assert second.events[0].actors == first.events[0].actors


def test_every_shipped_event_has_a_trigger_and_no_mark_is_left():
    for article, labels in written.read_written(Models()):
        assert all(triggers(article, event) for event in labels.events), article.id
        assert not set("[]{}") & set(article.title + article.text), article.id
