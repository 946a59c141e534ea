"""Who is making the changes of the running task."""

from contextvars import ContextVar

from lwaftr._domain import Author

START = Author("lwaftr", "start")
AUTHOR: ContextVar[Author] = ContextVar("author", default=Author("lwaftr", "reload"))  # noqa: B039
"""A request sets it. The service itself changes something only on SIGHUP, unless it sets it too."""
