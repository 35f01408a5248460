import random

from newsline_models.lexicon.synonyms import SIDES
from newsline_models.timeline.matching.actions import Actions, Meanings


def test_the_quick_search_finds_exactly_the_pairs_that_are_close(models):
    chance = random.Random(5)
    verbs = chance.sample(sorted(models.lexicon.verbs), 150)
    listed = chance.sample(sorted(word for side in SIDES for word in side), 100)
    nouns = chance.sample(sorted(models.lexicon.nouns), 40)
    actions = {(word, word.split("_")[0]) for word in [*verbs, *listed, "unheardofword"]}
    actions = sorted(actions | {(noun, chance.choice(verbs)) for noun in nouns})
    meanings = Meanings(models.lexicon, models.vectors)
    closeness = meanings.closeness
    search, found = Actions(actions, meanings), 0
    for action in actions:
        expected = [(other, close) for other in actions if (close := closeness(action, other))]
        assert search.close_to(action) == expected
        found += len(expected) - 1
    assert found > len(actions)
