from random import Random

import pytest

from newsline_models.analysis import analyse
from newsline_models.anchoring.choice import anchor_events
from newsline_models.annotate import write_annotation
from newsline_models.linking import NOTHING_WATCHED, link
from newsline_models.reclustering import recluster
from newsline_models.records import Article
from newsline_models.timeline import cluster_bucket

DAY = "2025-03-10"
DEEDS = (
    "closed its coastal mill",
    "shut the mill, idling 400 workers,",
    "shut down its plant on the coast",
    "did not close its coastal mill",
    "signed a deal",
    "signed a deal to buy a factory",
    "bought a factory",
    "acquired the factory for $2 million",
    "hired 200 workers",
    "said that demand was weak",
)


@pytest.fixture(scope="module")
def coverages(parser):
    random, found = Random(0), []
    for number in range(40):
        deeds = random.sample(DEEDS, random.randint(1, 3))
        text = " ".join(f"Varnholt Steel {deed} today." for deed in deeds)
        article = Article(id=f"a{number}", text=text, published=DAY)
        analysis = analyse(parser.parse("", text), DAY)
        anchors = anchor_events(analysis, "default")
        annotation = write_annotation(article, analysis, anchors, "default")
        found += [
            coverage.by_bucket()[DAY]
            for coverage in link(annotation, NOTHING_WATCHED, only_watched=False)
            if coverage.entity.id == "varnholt-steel"
        ]
    return found


@pytest.mark.parametrize("seed", range(10))
def test_any_arrivals_and_departures_end_as_clustering_afresh(coverages, seed):
    random = Random(seed)
    present, clusters = [], []
    for _ in range(15):
        kept = [coverage for coverage in present if random.random() < 0.7]
        arrivals = random.sample([c for c in coverages if c not in kept], random.randint(0, 4))
        clusters = recluster(DAY, clusters, kept, arrivals, "default")
        present = kept + arrivals
        afresh = cluster_bucket(DAY, present, "default")
        assert {c.event.id: c for c in clusters} == {c.event.id: c for c in afresh}
        assert len(clusters) == len(afresh)
