"""What can go wrong between Newsline and its servers."""

from newsline_models.errors import NewslineError


class ServerError(NewslineError):
    """Kafka or Redis cannot be reached, or refuses a request. A worker waits and tries again."""


class SetupError(NewslineError):
    """The settings or the stored data do not fit this program. Trying again will not help."""


class CursorError(NewslineError):
    """A subscription cannot go on from where it was without missing updates."""


def cause_of(error: BaseException) -> str:
    """A foreign exception in one line."""
    name, message = type(error).__name__, " ".join(str(error).split())
    return message if name in message else f"{name}: {message}".removesuffix(": ")
