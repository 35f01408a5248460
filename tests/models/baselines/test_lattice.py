from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from newsline_models.baselines.cornegruta_vlachos.lattice import (
    UNANCHORED,
    Option,
    Step,
    classify,
    path_features,
    rank,
    viterbi,
)

LOCAL, GLOBAL = "abcd", "xy"


def features(names):
    return st.lists(st.sampled_from(names), unique=True).map(tuple)


options = st.builds(Option, st.integers(0, 2), st.none(), features(LOCAL))
steps = st.builds(
    Step, st.lists(options, max_size=3).map(lambda own: (UNANCHORED, *own)), features(GLOBAL)
)
weights = st.fixed_dictionaries(dict.fromkeys(LOCAL + GLOBAL, st.integers(-9, 9)))


def total(lattice, path, weights):
    return sum(weights[name] * count for name, count in path_features(lattice, path).items())


@given(st.lists(steps, max_size=5), weights)
def test_viterbi_scores_as_well_as_the_best_of_all_paths(lattice, weights):
    paths = product(*(range(len(step.options)) for step in lattice))
    best = max(total(lattice, path, weights) for path in paths)
    assert total(lattice, viterbi(lattice, weights), weights) == best


@given(st.lists(steps, max_size=5), weights)
def test_without_global_weights_viterbi_is_the_classifier(lattice, weights):
    local = {name: weights[name] for name in LOCAL}
    assert viterbi(lattice, local) == classify(lattice, local)


def test_viterbi_anchors_an_event_that_the_classifier_rejects_by_sharing_an_anchor():
    near = Step((UNANCHORED, Option("marsh", "marsh", ("near",))), ())
    far = Step((UNANCHORED, Option("marsh", "marsh", ("far",))), ("same sentence",))
    weights = {"near": 5, "far": -1, "same sentence": 2}
    assert classify([near, far], weights) == [1, 0]
    assert viterbi([near, far], weights) == [1, 1]


def test_two_unanchored_events_share_nothing():
    step = Step((UNANCHORED,), ("shared",))
    assert not path_features([step, step], [0, 0])


def test_ranking_takes_the_least_bad_anchor_if_there_is_any():
    poor = Step((UNANCHORED, Option(1, 1, ("worse",)), Option(2, 2, ("bad",))), ())
    assert rank([poor, Step((UNANCHORED,), ())], {"bad": -1, "worse": -2}) == [2, 0]
