"""Kubernetes' resource quantities: 128Mi, 200M, 0.5, 250m, 1e3."""

import re
from decimal import ROUND_UP, Context, Decimal
from functools import lru_cache

Ki = 2**10
Mi = 2**20
Gi = 2**30
M = 10**6

_BINARY = {"Ei": 2**60, "Pi": 2**50, "Ti": 2**40, "Gi": Gi, "Mi": Mi, "Ki": Ki}
_POWERS = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_GRAMMAR = re.compile(r"([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?[0-9]+))?")
_MAX_LENGTH = 100
_MAX_INT64 = Decimal(2**63 - 1)
_EXACT = Context(prec=3 * _MAX_LENGTH, rounding=ROUND_UP)


@lru_cache(maxsize=4096)
def parse_quantity(text: str) -> Decimal:
    """The value in base units. As in Kubernetes, it is rounded up to 1n, and binary forms stop at 2**63 - 1.

    Raises ValueError for anything else, for more than 100 characters, and from 1e100 on.
    """
    match = _GRAMMAR.fullmatch(text) if len(text) <= _MAX_LENGTH else None
    if not match:
        raise ValueError(f"{text[:_MAX_LENGTH]!r} is not a Kubernetes quantity such as 128Mi, 200M or 250m")
    number, suffix, exponent = match.groups()
    value = Decimal(number)
    if suffix in _BINARY:
        value = min(_EXACT.multiply(value, _BINARY[suffix]).copy_abs(), _MAX_INT64).copy_sign(value)
    else:
        power = int(exponent) if exponent else _POWERS.get(suffix, 0)
        value = _EXACT.scaleb(value, max(-_EXACT.prec, min(power, _EXACT.prec)))  # further out changes no outcome
    if value and value.adjusted() >= _MAX_LENGTH:
        raise ValueError(f"{text!r} is too large: a quantity must be below 1e{_MAX_LENGTH}")
    rounded = _EXACT.quantize(value, Decimal("1e-9"))
    return Decimal(int(rounded)) if rounded == int(rounded) else _EXACT.normalize(rounded)


def to_bytes(text: str) -> int:
    """Whole units, rounded away from zero."""
    return int(_EXACT.to_integral_value(parse_quantity(text)))


def to_millis(text: str) -> int:
    """Thousandths, rounded away from zero."""
    return int(_EXACT.to_integral_value(_EXACT.scaleb(parse_quantity(text), 3)))


def to_seconds(duration: str) -> float:
    """A Go duration that the kubelet has accepted, such as 1m30s."""
    units = {"h": 3600, "m": 60, "s": 1, "ms": 1e-3}
    return sum(float(number) * units.get(unit, 0) for number, unit in re.findall(r"([0-9.]+)([^0-9.]+)", duration))


def format_bytes(n: int) -> str:
    """160Mi, 2Gi or 1536Mi where that is exact; otherwise with a decimal, as in 190.7Mi."""
    for suffix, unit in _BINARY.items():
        if n and n % unit == 0:
            return f"{n // unit}{suffix}"
        if abs(n) >= (10 * unit if unit > Mi else unit):  # 1974.2Mi says more than 1.9Gi
            return f"{n / unit:.1f}{suffix}"
    return str(n)


def format_millis(n: int) -> str:
    """2 for whole cores, otherwise 250m."""
    return f"{n}m" if n % 1000 else str(n // 1000)
