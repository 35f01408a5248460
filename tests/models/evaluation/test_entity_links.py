import json

import pytest

from newsline_models.corpora.entity_links import read_entity_links
from newsline_models.evaluation.entity_links import score_entity_links
from newsline_models.link import NameResolver, OwnTable
from newsline_models.models import Models
from newsline_models.records import Annotation


def test_a_missed_join_costs_recall(tmp_path):
    names = [("Oskavar Inc.", "Q1"), ("Oskavar Group", "Q1"), ("OV", "Q1"), ("Tarn", "<NIL>")]
    lines = (
        {"id": n, "text": name, "labels": [{"span": [0, len(name)], "entity_id": entity}]}
        for n, (name, entity) in enumerate(names)
    )
    path = tmp_path / "links.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    annotated = [(one, Annotation(article=one.article.id)) for one in read_entity_links(path)]
    score = score_entity_links(annotated, NameResolver(Models(), OwnTable()))
    assert (score.mentions, score.precision) == (3, 1)
    assert score.recall == pytest.approx((2 / 3 + 2 / 3 + 1 / 3) / 3)
