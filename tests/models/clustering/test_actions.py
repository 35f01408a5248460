import random

from newsline_models.clustering.actions import Actions, closeness
from newsline_models.clustering.synonyms import SIDES
from newsline_models.lexicon import lexicon


def test_the_quick_search_finds_exactly_the_pairs_that_are_close():
    chance = random.Random(5)
    verbs = chance.sample(sorted(lexicon().verbs), 150)
    listed = chance.sample(sorted(word for side in SIDES for word in side), 100)
    nouns = chance.sample(sorted(lexicon().nouns), 40)
    actions = {(word, word.split("_")[0]) for word in [*verbs, *listed, "unheardofword"]}
    actions = sorted(actions | {(noun, chance.choice(verbs)) for noun in nouns})
    search, found = Actions(actions), 0
    for action in actions:
        expected = [(other, close) for other in actions if (close := closeness(action, other))]
        assert search.close_to(action) == expected
        found += len(expected) - 1
    assert found > len(actions)
