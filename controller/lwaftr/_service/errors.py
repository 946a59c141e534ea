"""The failures that the API and its clients tell apart."""

from lwaftr._errors import InputError, LwaftrError

EXIT_NOT_FOUND, EXIT_NOT_EVERYWHERE = 3, 4


class NotFoundError(LwaftrError):
    """There is no such softwire, or no record of that time."""

    exit_code = EXIT_NOT_FOUND


class ConflictError(InputError):
    """A well-formed change that the present bindings rule out."""


class StoreError(LwaftrError):
    """The store cannot be read or written."""


class BusyError(LwaftrError):
    """Too much is being asked at once."""


class RolledBackError(LwaftrError):
    """A switch refused a change and its repair, so the change was undone."""
