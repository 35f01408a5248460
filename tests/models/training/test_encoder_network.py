"""Runs only where the `train` extra is installed."""

from dataclasses import replace

import numpy as np
import pytest

from fixtures.random_encoder import exact_rows, random_windows
from newsline_models.annotate.english.encoder.windows import CLS, NO_SYNTAX, SEP
from newsline_models.training.encoder.examples import Example
from newsline_models.training.encoder.pruning import pruned

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
module = pytest.importorskip("newsline_models.training.encoder.network")
distillation = pytest.importorskip("newsline_models.training.encoder.distillation")

SIZES = [(4, 8)] * 2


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


def network_rows(network, inputs):
    example = Example(inputs["ids"].tolist(), inputs["syntax"].tolist(), 3)
    return module.rows_of(network, [example])[: len(example.ids)].detach().numpy()


def test_the_extracted_weights_give_the_networks_results(network):
    (inputs,) = random_windows(1)
    expected = network_rows(network, inputs)
    assert np.allclose(exact_rows(module.weights_of(network), inputs), expected, atol=0.05)


def test_a_network_with_pruned_layers_gives_their_results(network):
    weights, windows = module.weights_of(network), list(random_windows(20))
    smaller = replace(weights, layers=list(pruned(weights, SIZES, windows)))
    found = network_rows(module.with_layers(network, smaller.layers), windows[0])
    assert np.allclose(exact_rows(smaller, windows[0]), found, atol=0.05)


def test_distilling_brings_the_student_nearer_to_the_teacher_than_pruning_alone(
    network, monkeypatch
):
    monkeypatch.setattr(distillation, "RATE", 1e-4)
    weights, windows = module.weights_of(network), list(random_windows(120, length=12))
    taught = list(distillation.taught_by(network, windows))
    untrained = module.with_layers(network, pruned(weights, SIZES, windows))
    student = distillation.distilled(network, windows, lambda *_: None, SIZES)
    assert distillation.loss_of(student, taught) < distillation.loss_of(untrained, taught)
