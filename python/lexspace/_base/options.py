"""Checking arguments at the boundary, and passing options to the core."""

import numbers
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from ..errors import InputError, UsageError, in_brief

Path: TypeAlias = str | os.PathLike[str]
Resources: TypeAlias = tuple[int | None, int | None, Path | None]

T = TypeVar("T")


def resources(
    threads: int | None = None, memory: int | str | None = None, scratch: Path | None = None
) -> Resources:
    """What a call into the core may use. `None` leaves the choice to the core."""
    return (
        whole_or_none(threads, "threads"),
        None if memory is None else byte_size(memory, "memory"),
        None if scratch is None else file_path(scratch),
    )


def file_path(path: Path) -> str:
    """`path`, checked, with `~` expanded."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"expected a path, not {in_brief(path)}")
    with refusing_surrogates():
        os.fsencode(path)
    return os.path.expanduser(path)


@contextmanager
def refusing_surrogates() -> Iterator[None]:
    """Around a call that takes a caller's strings, which may hold what Unicode text cannot.

    A lone surrogate is half of an emoji that was cut off, or stands for an undecodable byte.
    """
    try:
        yield
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        problem = f"cannot be written in {error.encoding} ({error.reason})"
        raise InputError(f"{near!r} {problem}: check how the text was decoded") from None


def flag(value: Any, name: str) -> bool:
    """`value`, which must be true or false: the string `"false"` would count as true."""
    return bool(one_of(value, name, (False, True)))


def whole(value: Any, name: str, minimum: int = 1) -> int:
    """`value`, which must be a whole number of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise UsageError(f"{name} must be a whole number, not {in_brief(value)}")
    if not minimum <= int(value) < 2**63:
        raise InputError(f"{name} must be at least {minimum} and below 2**63, not {value}")
    return int(value)


def whole_or_none(value: Any, name: str, minimum: int = 1) -> int | None:
    """`whole`, for an option that may be left out."""
    return None if value is None else whole(value, name, minimum)


def one_of(value: Any, name: str, choices: Iterable[T]) -> T:
    """`value`, which must be among `choices`."""
    choices = list(choices)
    if value not in choices:
        raise InputError(f"unknown {name} {value!r}: choose {', '.join(map(str, choices))}")
    return choices[choices.index(value)]


def several(values: Iterable[T], name: str) -> Iterable[T]:
    """`values`, which must be an iterable and not a bare string."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        kind = type(values).__name__
        raise UsageError(f"{name} must be a list or another iterable, not a bare {kind}")
    return values


def byte_size(size: int | str, name: str) -> int:
    """A number of bytes, given as such or like `"512MB"`, where 1KB is 1,024 bytes."""
    if not isinstance(size, str):
        return whole(int(size) if isinstance(size, float) and size < 2**63 else size, name)
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGT]?)(?:i?B)?\s*", size, re.IGNORECASE)
    if match is None:
        raise InputError(f"cannot read {name}={size!r}: write it like 512MB or 4GB")
    return whole(
        int(float(match[1]) * 1024 ** ["", "K", "M", "G", "T"].index(match[2].upper())), name
    )
