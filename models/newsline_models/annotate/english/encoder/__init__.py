"""The fine-tuned transformer that judges each word of an article as a possible news event."""
