"""What can go wrong while fetching and running local programs."""

from newsline_models.errors import NewslineError


class FetchError(NewslineError):
    """A required program or data file is missing and could not be downloaded."""


class ProcessError(NewslineError):
    """A server or worker could not be started or kept running."""
