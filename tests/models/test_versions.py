"""A part's version must change when its results do, or stored timelines would not be upgraded."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from fixtures.record import RECORDED, outputs, unversioned_change
from newsline.methods import load_method
from newsline_models.annotate.english.annotator import EnglishAnnotator
from newsline_models.method import METHODS, built_in_method
from newsline_models.models import SHIPPED, Models

PARTS = ("annotator", "resolver", "matcher")


@pytest.mark.parametrize("name", METHODS)
def test_results_change_only_with_the_version(name):
    recorded, found = json.loads(RECORDED.read_text())[name], outputs(load_method(name))
    part = unversioned_change(recorded, found)
    assert part is None, f"The {part} gives other results: raise its `rules` number."
    assert found == recorded, "A version has changed: run `python -m fixtures.record` in tests/."


def test_a_changed_rule_is_traced_to_its_part():
    class Loner:
        version, is_pairwise = load_method().matcher.version, True

        def links(self, mentions, start=0):
            return ()

    found = outputs(replace(load_method(), matcher=Loner()))
    assert unversioned_change(outputs(load_method()), found) == "matcher"


@pytest.mark.parametrize(
    ("file", "name", "changed"),
    [
        ("topics.npz", "default", set()),
        ("anchors.json.gz", "default", set()),
        ("triggers.npz", "default", {"annotator"}),
        ("coreference.npz", "default", {"matcher"}),
        ("topics.npz", "tc+dsc", {"matcher"}),
        ("anchors.json.gz", "alignment", {"annotator"}),
    ],
)
def test_a_version_covers_only_the_weights_that_its_part_reads(tmp_path, file, name, changed):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    (folder / file).write_bytes(b"other weights")
    before, after = (built_in_method(name, Models(at), Path).version for at in (SHIPPED, folder))
    assert {part for part in PARTS if getattr(before, part) != getattr(after, part)} == changed


def test_the_annotators_version_covers_the_spacy_pipeline(models):
    other = EnglishAnnotator(models, Path, pipeline="en_core_web_md-3.9.0")
    assert other.version != EnglishAnnotator(models, Path).version
