"""The ways in which a request fails. No message contains a credential."""

from newsline_models.errors import NewslineError


class FetchError(NewslineError):
    """The request got no usable response, and a retry will probably fail too."""


class RefusedAddress(FetchError):
    """The guard does not allow requests to this address."""


class Unavailable(FetchError):
    """A temporary failure. `retry_after` is how many seconds the server asked us to wait."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NoConnection(Unavailable):
    """Nothing answers at that port with that scheme."""
