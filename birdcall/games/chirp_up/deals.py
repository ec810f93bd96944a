"""Numbered solitaire deals, and the short codes that carry them to another home."""

from birdcall.errors import BirdcallError
from birdcall.games.chirp_up.cards import DECK, Cards
from birdcall.games.shuffle import shuffled

DECK_VERSION = 0

# No 0, 1, I, L or O. With a prime number of symbols the last one, a weighted sum of the rest,
# catches every single slip and every swapped pair.
_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_BASE = len(_SYMBOLS)
_DEAL_DIGITS = 6

CODE_LENGTH = 1 + _DEAL_DIGITS + 1
DEAL_COUNT: int = _BASE**_DEAL_DIGITS


def deck_of(deal: int) -> Cards:
    return shuffled(DECK, "chirp-up", DECK_VERSION, deal)


def code_of(deal: int) -> str:
    digits = [deal // _BASE**place % _BASE for place in range(_DEAL_DIGITS)] + [DECK_VERSION]
    code = "".join(_SYMBOLS[digit] for digit in (*digits, _check_digit(digits)))
    return f"{code[:4]} {code[4:]}"


def deal_of(code: str) -> int:
    """Ignores case, spaces and hyphens. Raises BirdcallError if the code is mistyped."""
    symbols = "".join(code.replace("-", " ").split()).upper()
    if len(symbols) != CODE_LENGTH:
        raise BirdcallError(
            f"A deal code has {CODE_LENGTH} letters and digits; this has {len(symbols)}."
        )
    for symbol in symbols:
        if symbol not in _SYMBOLS:
            raise BirdcallError(f"No deal code has {symbol!r} in it.")
    *digits, check = map(_SYMBOLS.index, symbols)
    if check != _check_digit(digits):
        raise BirdcallError("That deal code is mistyped: check each letter and digit.")
    if digits.pop() != DECK_VERSION:
        raise BirdcallError("That deal code is mistyped, or from another release of Birdcall.")
    return sum(digit * _BASE**place for place, digit in enumerate(digits))


def _check_digit(digits: list[int]) -> int:
    return sum(weight * digit for weight, digit in enumerate(digits, 2)) % _BASE
