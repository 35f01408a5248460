import numpy as np

from newsline_models.training.network import Examples, fit


def test_learns_that_a_sparse_feature_inverts_a_dense_one_and_is_deterministic():
    chance = np.random.default_rng(1)
    dense = chance.choice([-1, 1], (2000, 1)).astype(np.float32)
    sparse = chance.integers(1, 3, (2000, 1), dtype=np.int32)
    labels = (dense[:, 0] > 0) == (sparse[:, 0] == 1)
    examples = Examples(dense, sparse, labels.astype(np.float32), np.ones(2000, np.float32))

    network, again = (fit(examples, width=8, epochs=20, dropout=0, decay=0) for _ in range(2))

    hidden = dense @ network.dense + network.sparse[sparse[:, 0]] + network.bias
    assert np.array_equal(np.maximum(hidden, 0) @ network.output + network.offset > 0, labels)
    assert np.array_equal(network.sparse, again.sparse)
