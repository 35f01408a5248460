from random import Random

import pytest

from newsline.methods import load_method
from newsline_models.records import Article
from newsline_models.timeline.clustering import cluster_bucket
from newsline_models.timeline.reclustering import recluster

DAY = "2025-03-10"
ACTIONS = (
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
def reports(parser):
    random, found = Random(0), []
    for number in range(40):
        actions = random.sample(ACTIONS, random.randint(1, 3))
        text = " ".join(f"Varnholt Steel {action} today." for action in actions)
        article = Article(id=f"a{number}", text=text, published=DAY)
        document = parser.parse("", text)
        annotation = load_method().annotator.annotate_parsed(article, document)
        found += [
            report.by_bucket()[DAY]
            for report in load_method().link([annotation])
            if report.entity.id == "varnholt-steel"
        ]
    return found


@pytest.mark.parametrize("seed", range(10))
def test_reclustering_always_matches_clustering_from_scratch(reports, seed):
    random = Random(seed)
    present, clusters = [], []
    for _ in range(15):
        kept = [report for report in present if random.random() < 0.7]
        arrivals = random.sample([c for c in reports if c not in kept], random.randint(0, 4))
        clusters = recluster(DAY, clusters, kept, arrivals, load_method().matcher)
        present = kept + arrivals
        afresh = cluster_bucket(DAY, present, load_method().matcher)
        assert {c.event.id: c for c in clusters} == {c.event.id: c for c in afresh}
        assert len(clusters) == len(afresh)


def test_an_arrival_leaves_the_clusters_that_it_does_not_join_untouched(reports):
    """Merging takes every new cluster object for a change, which is slow on a busy day."""
    *kept, arrival = reports
    before = cluster_bucket(DAY, kept, load_method().matcher)
    after = recluster(DAY, before, kept, [arrival], load_method().matcher)
    new = {one.key for one in arrival.sourced()}
    apart = [cluster for cluster in after if new.isdisjoint(cluster.members)]
    assert any(len(cluster.members) > 1 for cluster in apart)
    assert all(any(cluster is old for old in before) for cluster in apart)
