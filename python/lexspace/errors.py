"""One family of exceptions. Each also subclasses the built-in that fits it."""


class LexspaceError(Exception):
    """The base of every error that lexspace raises."""


class InputError(LexspaceError, ValueError):
    """Data or an option that cannot be used."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class DamagedFileError(InputError):
    """A saved file that is damaged, cut short, or from a newer version."""


class UsageError(LexspaceError, TypeError):
    """An argument of the wrong kind."""


class UnknownWordError(LexspaceError, KeyError):
    """A word that the model does not hold."""

    def __str__(self) -> str:
        # KeyError would print the message as a quoted key.
        return Exception.__str__(self)


class FileError(LexspaceError, OSError):
    """A file that cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A path or pattern that matches nothing."""


class MissingExtraError(LexspaceError, ImportError):
    """A feature whose optional dependency is not installed."""


class InternalError(LexspaceError, RuntimeError):
    """A fault in lexspace itself."""


def in_brief(value: object) -> str:
    """A caller's value for a message: as it is written, or by its type if that is long."""
    text = repr(value)
    return text if len(text) <= 80 and text.isprintable() else f"a long {type(value).__name__}"
