"""The three stages, and the worker that runs them."""
