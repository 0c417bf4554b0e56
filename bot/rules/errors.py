"""The one family of exceptions that a player is meant to read."""


class Refusal(Exception):
    """Nothing was changed. The message is a plain sentence, with no markup."""


class Invalid(Refusal):
    """The input cannot be read, or is past a limit."""


class Ambiguous(Invalid):
    """The input could mean more than one thing."""


class Illegal(Refusal):
    """The input is clear, but the rules do not allow it now."""


class NotYours(Refusal):
    """Someone else could do this."""


class Stale(Refusal):
    """The button was made for a moment that has passed."""


def within(what: str, number: int, low: int, high: int) -> int:
    """Return the number, or refuse it if it is not from `low` to `high`. `what` starts the message."""
    if not low <= number <= high:
        raise Invalid(f"{what} must be from {low:,} to {high:,}, not {number:,}.")
    return number
