"""Runs only where onnx is installed, as it is with the `train` extra."""

import numpy as np
import onnxruntime
import pytest

from fixtures.random_encoder import exact_rows, random_weights, random_windows
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import POSSIBLE, WANTED
from newsline_models.training.encoder.preview import fit_preview

pytest.importorskip("onnx")
graph = pytest.importorskip("newsline_models.training.encoder.graph")


@pytest.mark.parametrize("length", [4, 50])
@pytest.mark.parametrize(("news_bias", "least_judged"), [(-10, WANTED), (0, POSSIBLE)])
def test_only_wanted_and_promising_pieces_are_judged(news_bias, least_judged, length, tmp_path):
    weights, path = random_weights(), tmp_path / "encoder.onnx"
    weights.heads.bias[outputs.NEWS] = news_bias
    inputs, *sample = random_windows(2000 // length, length)
    graph.write_graph(weights, fit_preview(weights, sample), path)
    (rows,) = onnxruntime.InferenceSession(path).run(None, inputs)
    is_judged = inputs["interest"] >= least_judged
    assert np.allclose(rows[is_judged], exact_rows(weights, inputs)[is_judged], atol=0.15)
    assert set(rows[~is_judged, outputs.NEWS]) == {graph.NO_NEWS}
