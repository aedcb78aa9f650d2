"""The package's one exception."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

# A flag that begins a message, or one in backticks, perhaps with an example of its value.
FLAG = re.compile(r"(?:(`)|^|(?<=^error: ))--([a-z][a-z-]*)(?(1)(?: ([^`\n]+))?`)", re.MULTILINE)
# The keywords that are not spelt as their flags are.
KEYWORDS = {"not": "not_", "rule": "rules"}


class Error(Exception):
    """Bad input, or a fault in a brain."""

    errors: list[dict[str, Any]]
    """Each error, with the fields of a finding of `check`."""

    def __init__(self, text: str, _errors: str | None = None, /) -> None:
        if _errors is None:
            blank = dict.fromkeys(("file", "line", "column", "code", "help"))
            self.errors = [blank | {"severity": "error", "message": text}]
        else:
            self.errors = json.loads(_errors)
            text = FLAG.sub(_as_keyword, text)
            for error in self.errors:
                for key in ("message", "help"):
                    error[key] = error[key] and FLAG.sub(_as_keyword, error[key])
        super().__init__(text)


def _as_keyword(found: re.Match[str]) -> str:
    """The bench calls an option by its flag, and here it is a keyword argument."""
    _, flag, example = found.groups()
    keyword = KEYWORDS.get(flag, flag.replace("-", "_"))
    if example is None:
        return f"`{keyword}`"
    key, has_key, value = example.partition("=")
    return f'`{keyword}={{"{key}": "{value}"}}`' if has_key else f"`{keyword}={example}`"


def unknown(kind: str, name: object, known: Iterable[str]) -> Error:
    guesses = get_close_matches(str(name), list(known), n=1)
    hint = f"; did you mean `{guesses[0]}`?" if guesses else ""
    return Error(f"no {kind} is called `{name}`{hint}")
