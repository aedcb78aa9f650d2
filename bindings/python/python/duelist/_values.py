"""Python's values as the text that the command line would be given."""

import json
import math
import operator
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeAlias, TypeGuard, TypeVar

from ._error import Error

Path: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = Path | bool | int | float | Iterable["Value"]
Settings: TypeAlias = Mapping[str, Value]
Pairs: TypeAlias = tuple[tuple[str, str], ...]

T = TypeVar("T")

MAX_SEED = 2**64 - 1


def text(value: object) -> str:
    """A list's items are joined with commas."""
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays, and pandas' series
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(value)
    if isinstance(value, Real | Decimal):
        # Twelve digits turn 0.1 + 0.2 into what was meant, and no setting takes an exponent.
        return format(Decimal(f"{float(value):.12g}"), "f")
    if _is_list(value):
        return ",".join(map(text, value))
    raise TypeError(f"expected text, a number, a path or a list of them, not {value!r}")


def optional_text(value: object) -> str | None:
    return None if value is None else text(value)


def texts(name: str, values: Path | Iterable[Path]) -> list[str]:
    """One text or path, or several."""
    listed = list(values) if _is_list(values) else [values]
    if not all(isinstance(it, str | os.PathLike) for it in listed):
        raise TypeError(f"`{name}` takes text or a list of texts, not {values!r}")
    return [text(it) for it in listed]


def choices(values: object) -> str:
    """The values that a sweep tries. One that is itself a list becomes a TOML array."""
    return ",".join(map(_choice, values)) if _is_list(values) else text(values)


def _choice(value: object) -> str:
    if _is_list(value):
        cells = (json.dumps(it) if isinstance(it, str) else text(it) for it in value)
        return f"[{','.join(cells)}]"
    own = text(value)
    if "," in own and not own.startswith(("[", "{")):
        raise Error(f"`{own}` would be read as several values; give it as a list")
    return own


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def expect(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"`{name}` takes a {kind.__name__}, not {value!r}")
    return value


def pairs(name: str, settings: Mapping[str, Any] | None) -> Pairs:
    return tuple((key, text(value)) for key, value in items(name, settings))


def items(name: str, settings: Mapping[str, Any] | None) -> list[tuple[str, Any]]:
    if settings is None:
        return []
    if not isinstance(settings, Mapping) or not all(isinstance(key, str) for key in settings):
        raise TypeError(f"`{name}` takes a dict with text for its keys, not {settings!r}")
    return [(key.strip(), value) for key, value in settings.items()]


def whole(name: str, value: SupportsIndex, low: int = 1, high: int = 2**53 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` takes a whole number, not {value!r}") from None
    if not low <= number <= high:
        raise Error(f"`{name}` must be from {low} to {high:,}, not {number:,}")
    return number


def count(name: str, value: SupportsIndex | None) -> int | None:
    return None if value is None else whole(name, value)


def share(name: str, value: float | None) -> float | None:
    if value is None:
        return None
    if not isinstance(value, Real):
        raise TypeError(f"`{name}` takes a number, not {value!r}")
    if not math.isfinite(value):
        raise Error(f"`{name}` is a share of 1, not {value}")
    return float(value)


def threads_of(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, high=1024)


def seed_of(seed: int) -> int:
    return whole("seed", seed, 0, MAX_SEED)
