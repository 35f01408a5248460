"""Word lists, WordNet data and word vectors for English words and names."""
