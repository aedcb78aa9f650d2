"""The package's one exception."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class Error(Exception):
    """Bad input, or a fault in a brain. Its text is what the command line would print."""

    errors: list[dict[str, Any]]
    """Each error, with the fields of a finding of `check`."""

    def __init__(self, text: str, _errors: str | None = None, /) -> None:
        super().__init__(text)
        blank = dict.fromkeys(("file", "line", "column", "code", "help"))
        placeless = blank | {"severity": "error", "message": text}
        self.errors = [placeless] if _errors is None else json.loads(_errors)


def unknown(kind: str, name: object, known: Iterable[str]) -> Error:
    guesses = get_close_matches(str(name), list(known), n=1)
    hint = f"; did you mean `{guesses[0]}`?" if guesses else ""
    return Error(f"no {kind} is called `{name}`{hint}")
