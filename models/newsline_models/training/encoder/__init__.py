"""Fine-tunes the encoder. Only `fitting` and `network` need PyTorch."""
