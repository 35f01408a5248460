from itertools import count, islice

import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.baselines.cornegruta_vlachos import anchoring as learned
from newsline_models.baselines.cornegruta_vlachos.lattice import (
    UNANCHORED,
    Option,
    Step,
    classify,
    viterbi,
)
from newsline_models.corpora.semeval import Row, marked_offsets
from newsline_models.corpora.timeml import read_timeml
from newsline_models.errors import InputError
from newsline_models.training.anchors import choose_iterations, train_anchors
from newsline_models.training.perceptron import Example, alignment_passes, binary_passes
from newsline_models.training.supervision import entity_examples, gold_events, time_example

PEOPLE = ["Ida Marsh", "Oskar Lind", "Petra Novak"]


def timeml(name, *sentences):
    """The task's form. A word in square brackets is a marked event."""
    body = "".join(f'<s id="{n}">{s}</s>' for n, s in enumerate(("News", "Today", *sentences)))
    body = body.replace("[", "<EVENT>").replace("]", "</EVENT>")
    created = '<DCT><TIMEX3 value="2025-03-10"/></DCT>'
    return f"<TimeML><DOCID>{name}</DOCID>{created}<TEXT>{body}</TEXT></TimeML>"


def read(parser, *sentences):
    document = read_timeml(timeml("7", *sentences).encode(), "7")
    parsed = parser.parse(document.article.title, document.article.text)
    return document, analyse(parsed, document.article.published, marked_offsets(document))


def step(*features, shared=()):
    return Step((UNANCHORED, Option("it", "it", features)), shared)


@pytest.fixture
def corpus(tmp_path):
    for folder in ("track_b", "gold"):
        (tmp_path / folder).mkdir()
    (tmp_path / "entities.txt").write_text("\n".join(PEOPLE))
    for n, person in enumerate(PEOPLE):
        other = PEOPLE[n - 1]
        sentences = (
            f"{person} [resigned] in 200{n} , long before the firm [hired] new staff .",
            f"{other} [retired] in 201{n} .",
        )
        (tmp_path / "track_b" / f"{n}.tml").write_text(timeml(n, *sentences))
        following = (n + 1) % len(PEOPLE)
        rows = f"1\t200{n}\t{n}-2-resigned\n2\t201{following}-XX-XX\t{following}-3-retired"
        name = person.lower().replace(" ", "_")
        (tmp_path / "gold" / f"{name}.txt").write_text(f"{person}\n{rows}\n")
    return tmp_path


def test_gold_mentions_map_to_words_and_their_dates_lose_the_x_padding(parser):
    document, analysis = read(parser, "Ida Marsh [stepped] down , [left] and [returned] .")
    rows = [Row(0, "XXXX-XX-XX", ("7-2-left",)), Row(1, "2019-05-XX", ("7-2-stepped_down",))]
    found = gold_events(document, analysis, rows)
    assert {word.text: day for word, day in found.items()} == {"stepped": "2019-05", "left": None}


def test_only_the_targets_nearest_mention_in_the_sentence_is_right(parser):
    _, analysis = read(
        parser,
        "Ida Marsh [said] nothing , but then Ida Marsh [resigned] .",
        "The mill [closed] .",
    )
    _, resigned, closed = analysis.triggers
    (example,) = entity_examples(analysis, "Ida Marsh", {resigned, closed})
    assert example.path == [0, 1]
    assert "path >nsubj" in example.steps[1].options[1].features


def test_the_nearest_expression_with_the_gold_date_is_right_in_any_sentence(parser):
    _, analysis = read(
        parser,
        "The year 2019 was bad .",
        "Profits [fell] in 2019 .",
        "The mill [closed] , unlike in 2015 , and Marsh [left] .",
    )
    _, closed, left = analysis.triggers
    example = time_example(analysis, {closed: "2019", left: "1999"})
    right = example.steps[0].options[example.path[0]]
    assert (right.outcome, right.identity.sentence.index) == ("2019", closed.sentence.index - 1)
    assert example.path[1] == 0


def test_the_classifier_separates_what_is_separable():
    example = Example([step("bias", "near"), step("bias", "far")], [1, 0])
    weights = next(islice(binary_passes([example]), 9, None))
    assert classify(example.steps, weights) == [1, 0]


def test_the_structured_perceptron_learns_what_no_local_feature_shows():
    follower = step("far", shared=("same sentence",))
    examples = [Example([step("near"), follower], [1, 1]), Example([step("not"), follower], [0, 0])]
    examples.append(Example([step("far")], [0]))
    weights = next(islice(alignment_passes(examples), 29, None))
    assert [viterbi(example.steps, weights) for example in examples] == [[1, 1], [0, 0], [0]]


def test_iterations_are_chosen_on_the_entity_that_was_left_out():
    folds = {name: [Example([step(name)], [1])] for name in "abc"}

    def passes(examples):
        """Always right on what it has seen, and on the rest only after the third pass."""
        seen = {example.steps[0].options[1].features[0]: 1 for example in examples}
        return (dict.fromkeys("abc", 1) if number == 3 else seen for number in count(1))

    assert choose_iterations(folds, passes, classify) == 3


@pytest.mark.parametrize("learner", ["binary", "alignment"])
def test_a_trained_model_anchors_a_new_article(parser, corpus, learner):
    train_anchors(corpus, parser, corpus / "out")
    _, analysis = read(parser, "Nils Berg [resigned] in 1998 , long before the mill [closed] .")
    anchors = learned.anchor(
        analysis,
        learner,
        learned.decode_models((corpus / "out" / learned.FILE).read_bytes())[learner],
    )
    resigned = analysis.triggers[0]
    assert anchors.dates[resigned].date == "1998"
    assert ("agent", "Berg") in [(role, head.text) for role, head in anchors.arguments[resigned]]


def test_training_twice_gives_the_same_bytes(parser, corpus):
    for out in ("first", "second"):
        train_anchors(corpus, parser, corpus / out)
    first, second = ((corpus / out / learned.FILE).read_bytes() for out in ("first", "second"))
    assert first == second


def test_gold_timelines_from_another_corpus_are_refused(parser, corpus):
    for path in (corpus / "gold").iterdir():
        path.write_text("Someone\n1\t2001\t99-2-left\n")
    with pytest.raises(InputError, match="match no entity and event"):
        train_anchors(corpus, parser, corpus / "out")
