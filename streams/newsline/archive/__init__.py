"""Archive files, replay, and comparing namespaces."""
