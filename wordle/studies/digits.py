"""The words of two games that are played with digits. In each, any word may be guessed, and any may be the answer."""

import itertools
import math
from fractions import Fraction


def primes() -> list[str]:
    """Primel's words: the primes of five digits.

    >>> wordle.word_lists(primes(), alphabet="0123456789")
    <custom: 8,363 answers, 8,363 allowed guesses>
    """
    return [str(n) for n in range(10_000, 100_000) if all(n % factor for factor in range(2, math.isqrt(n) + 1))]


def equations() -> list[str]:
    """Nerdle's words: the true equations of eight signs, such as `54-36=18`.

    The left side joins positive numbers by one or two of `+-*/`, and the right side is a whole number from 0 up.

    >>> wordle.word_lists(equations(), alphabet="0123456789+-*/=")
    <custom: 17,723 answers, 17,723 allowed guesses>
    """
    found = []
    for widths in [*itertools.product(range(1, 4), repeat=2), *itertools.product(range(1, 3), repeat=3)]:
        digits_on_the_right = 8 - sum(widths) - len(widths)
        if digits_on_the_right < 1:
            continue
        for numbers in itertools.product(*(range(10 ** (width - 1), 10**width) for width in widths)):
            for signs in itertools.product("+-*/", repeat=len(widths) - 1):
                value = _value(numbers, signs)
                if value.denominator == 1 and value >= 0 and len(str(value)) == digits_on_the_right:
                    left = "".join(f"{sign}{number}" for sign, number in zip(("", *signs), numbers, strict=True))
                    found.append(f"{left}={value}")
    return sorted(found)


def _value(numbers: tuple[int, ...], signs: tuple[str, ...]) -> Fraction | int:
    """Products and quotients come first."""
    terms: list[Fraction | int] = [numbers[0]]
    for sign, number in zip(signs, numbers[1:], strict=True):
        if sign in "+-":
            terms.append(number if sign == "+" else -number)
        else:
            terms[-1] = terms[-1] * number if sign == "*" else Fraction(terms[-1], number)
    return sum(terms)
