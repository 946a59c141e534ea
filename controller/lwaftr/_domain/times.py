"""Times as text, and as microseconds since 1970 in UTC."""

from datetime import UTC, datetime, timedelta

from lwaftr._domain.errors import InputError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def format_time(microseconds: int) -> str:
    return (_EPOCH + microseconds * _MICROSECOND).isoformat(timespec="microseconds").replace("+00:00", "Z")


def read_time(text: str) -> datetime:
    """ISO 8601, with or without a zone, or seconds since 1970."""
    text = text.strip()
    try:
        whole = text.removeprefix("@").partition(".")[0]
        # Eight digits are a date.
        if whole.isdecimal() and (text.startswith("@") or len(whole) > 8):
            return datetime.fromtimestamp(float(text.removeprefix("@")), UTC)
        moment = datetime.fromisoformat(text.upper().replace(" UTC", "Z").replace(" GMT", "Z"))
        return moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        raise InputError(f"{text[:60]!r} is not a time such as 2025-03-04T14:05:00+01:00") from None


def parse_time(text: str) -> int:
    moment = read_time(text)
    if moment.tzinfo is None:
        raise InputError(f"{text[:60]!r} has no time zone: add Z or an offset such as +01:00")
    return (moment - _EPOCH) // _MICROSECOND
