"""Numbers for a readout, even those too large or too small for floating point."""

from decimal import Decimal

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(number: float | Decimal, decimals: int = 0) -> str:
    """A number in full, such as 25,750, or from ten million up to three digits: 5×10¹⁰⁰."""
    return f"{number:z,.{decimals}f}" if -(10**7) < number < 10**7 else _with_power(number)


def percent(share: float | Decimal) -> str:
    """A share to three digits: as a percentage, or with a power of ten if it is tiny."""
    return _with_power(share) if 0 < share < 0.0001 else f"{100 * float(share):.3g}%"


def _with_power(number: float | Decimal) -> str:
    exact = Decimal(number if isinstance(number, int | Decimal) else float(number))
    if not exact.is_finite():
        return str(number)
    digits, power = f"{exact:.2e}".split("e")
    return f"{float(digits):g}×10{str(int(power)).translate(RAISED)}".removeprefix("1×")
