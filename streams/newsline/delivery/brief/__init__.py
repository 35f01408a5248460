"""The brief: the main events of many timelines, by when they were first reported."""
