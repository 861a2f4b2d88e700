"""The exceptions. Their messages are the command line's."""


class Error(Exception):
    """The base of this package's exceptions. Raised itself, it is a fault in Gridwright."""


class InputError(Error, ValueError):
    """A file, an option or a move is wrong, out of range or impossible by counting."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class NoLevelError(Error):
    """A maker tried and found no level."""
