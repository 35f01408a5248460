import random

import pytest

from newsline_models.baselines.navarro_saquete.distributional import topic_links
from newsline_models.baselines.navarro_saquete.topic_space import FILE, decode_space
from newsline_models.components import components
from newsline_models.corpora.wikipedia import Texts
from newsline_models.errors import InputError
from newsline_models.records import Signature
from newsline_models.training.topics import train_topics

THEMES = [("mills", "steel", "furnace", "ore"), ("banks", "loan", "credit", "deposit")]


def articles():
    chance = random.Random(0)
    return ["The " + " ".join(chance.choices(theme, k=40)) for theme in THEMES * 10]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    out = tmp_path_factory.mktemp("topics")
    train_topics(articles(), out)
    return out


def test_the_space_has_500_topics_for_each_content_stem(trained):
    space = decode_space((trained / "topics.npz").read_bytes())
    assert space.table.shape == (8, 500)
    assert {"mill", "bank"} <= space.rows.keys()


def test_words_of_one_theme_are_linked_and_those_of_two_are_not(trained):
    words = [("mill", "steel"), ("mill", "ore", "steel"), ("bank", "loan")]
    signatures = [Signature(lemma="close", words=own) for own in words]
    assert components(
        3, topic_links(signatures, decode_space((trained / "topics.npz").read_bytes()))
    ) == [[0, 1], [2]]


def test_the_same_texts_from_a_file_give_the_same_bytes(trained, tmp_path):
    (tmp_path / "articles.txt").write_text("\n".join(articles()))
    train_topics(Texts(tmp_path / "articles.txt"), tmp_path / "out")
    assert (tmp_path / "out" / FILE).read_bytes() == (trained / FILE).read_bytes()


def test_too_little_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="too little text"):
        train_topics(["One short article."], tmp_path)


def test_texts_that_can_be_read_only_once_are_refused(tmp_path):
    with pytest.raises(TypeError, match="read twice"):
        train_topics(iter(articles()), tmp_path)
