"""Runs only where the `train` extra is installed."""

import numpy as np
import pytest

from newsline_models.annotate.english.encoder.windows import CLS, NO_SYNTAX, SEP
from newsline_models.training.encoder.examples import Example

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
module = pytest.importorskip("newsline_models.training.encoder.network")


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("base")
    config = transformers.BertConfig(
        vocab_size=300, hidden_size=module.HIDDEN, num_hidden_layers=2, intermediate_size=64
    )
    transformers.BertModel(config).save_pretrained(folder)
    made = module.Network(str(folder)).eval()
    made.marks.weight.data *= 0
    return made


def window(*words):
    ids = [CLS, 1, SEP, *words, SEP]
    return Example(ids, [NO_SYNTAX] * len(ids), 3)


def pretrained_rows(network, example):
    segments = (torch.arange(len(example.ids)) >= example.context).long()
    hidden = network.base(torch.tensor([example.ids]), token_type_ids=segments[None])[0]
    return network.heads(hidden[0]).detach()


def test_windows_laid_end_to_end_give_the_pretrained_models_results(network):
    batch = [window(200, 201, 202), window(250)]
    expected = torch.cat([pretrained_rows(network, one) for one in batch])
    assert torch.allclose(module.rows_of(network, batch)[: len(expected)], expected, atol=0.05)


def test_the_extracted_weights_give_the_networks_results(network):
    example, weights = window(*range(200, 240)), module.weights_of(network)
    segments = (np.arange(len(example.ids)) >= example.context).astype(np.int64)
    hidden = weights.embedded(
        {"ids": np.array(example.ids), "segments": segments, "syntax": np.array(example.syntax)}
    )
    for layer in weights.layers:
        hidden, forward = layer.attention(hidden), layer.feed_forward
        hidden = layer.norm(hidden + forward.narrowing(forward.units(hidden)))
    assert np.allclose(weights.heads(hidden), pretrained_rows(network, example), atol=1e-3)
