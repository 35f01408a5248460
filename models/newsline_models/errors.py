"""The errors that Newsline raises on purpose."""


class NewslineError(Exception):
    """A failure whose message is written for the user."""


class InputError(NewslineError):
    """A file or record that cannot be read as articles."""
