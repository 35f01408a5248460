"""Why a request gave nothing. No message holds a credential."""

from newsline_models.errors import NewslineError


class FetchError(NewslineError):
    """The address gave no usable answer, and asking again will probably give the same."""


class RefusedAddress(FetchError):
    """The guard does not let the request go there."""


class Unavailable(FetchError):
    """The server may answer later; it asked for `retry_after` seconds of peace."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NoConnection(Unavailable):
    """Nothing answers at that port with that scheme."""
