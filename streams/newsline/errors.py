"""Errors about Newsline's servers, settings and subscriptions."""

from newsline_models.errors import NewslineError


class ServerError(NewslineError):
    """Kafka or Redis cannot be reached, or refuses a request. A worker waits and tries again."""


class SetupError(NewslineError):
    """The settings or the stored data are invalid or incompatible. Retrying will not help."""


class CursorError(NewslineError):
    """A subscription cannot resume from its cursor without missing updates."""


def cause_of(error: BaseException) -> str:
    """Describes another library's exception in one line: its type and its message."""
    name, message = type(error).__name__, " ".join(str(error).split())
    return message if name in message else f"{name}: {message}".removesuffix(": ")
