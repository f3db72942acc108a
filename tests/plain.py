"""Slow and obvious versions of the games, written apart from the engine, and random lists to compare them on."""

import hashlib
import math
from collections import Counter, defaultdict
from functools import cache

from hypothesis import strategies as st

import wordle
from wordle.feedback import Turn, hard_mode_fault, official
from wordle.files.bundled import dictionary


@st.composite
def word_lists(draw, answers=12, extra=12, lengths=(2, 3, 4, 5, 6, 10)):
    """Few letters, so that repeats and near misses are common."""
    length = draw(st.sampled_from(lengths))
    alphabet = draw(st.sampled_from(["abc", "abcde", "abcdefgh", "жёлтый"]))
    random = draw(st.randoms(use_true_random=True))
    stem, changes = random.choices(alphabet, k=length), draw(st.sampled_from([0.3, 0.6, 1.0]))

    def words(count, chance):
        return ["".join(random.choice(alphabet) if random.random() < chance else c for c in stem) for _ in range(count)]

    listed = list(dict.fromkeys(words(draw(st.integers(1, answers)), changes)))
    return wordle.word_lists(listed, list(dict.fromkeys(listed + words(draw(st.integers(0, extra)), 1.0))))


def hunt_colours(guess, answer):
    return "".join("G" if g == a else "Y" if g in answer else "B" for g, a in zip(guess, answer, strict=True))


def fontenot_colours(guess, answer):
    unmatched = {a for g, a in zip(guess, answer, strict=True) if g != a}
    return "".join("G" if g == a else "Y" if g in unmatched else "B" for g, a in zip(guess, answer, strict=True))


def split(guess, candidates, colours=official):
    parts = defaultdict(list)
    for word in candidates:
        parts[colours(guess, word)].append(word)
    return {row: tuple(words) for row, words in parts.items()}


def entropy(weights):
    return -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights)


def pool(name, words, guesses, answer):
    """What one of Hunt's programs, or `random`, may still draw from after these guesses."""
    left, found, greens = list(words), set(), {}
    for guess in guesses:
        found |= set(guess) & set(answer)
        tiles = list(enumerate(zip(guess, hunt_colours(guess, answer), strict=True)))
        if name == "random":
            left = [word for word in left if official(guess, word) == official(guess, answer)]
        elif name.startswith("dumb"):
            left = [word for word in left if found <= set(word) and (word != guess or not (found or "prose" in name))]
        else:
            greens |= {(c, i) if "prose" in name else c: (i, c) for i, (c, colour) in tiles if colour == "G"}
            left = [
                word
                for word in left
                if word != guess
                and found <= set(word)
                and not (set(guess) - set(answer)) & set(word)
                and all(word[i] != c for i, (c, colour) in tiles if colour != "G")
                and all(word[i] == c for i, c in greens.values())
            ]
    return left


@cache
def _places(words=None):
    """Each letter's places, commonest first. Of two that tie, the one that was met first."""
    counts = Counter(tile for word in words or dictionary() for tile in enumerate(word))
    ranked = defaultdict(list)
    for (place, letter), _ in counts.most_common():
        ranked[letter].append(place)
    return ranked


def big_brain_score(words):
    order, english = "eariotnslcudpmhgbfywkvxzjq", words.alphabet.isascii()
    order = order if english else [letter for letter, _ in Counter("".join(words.guesses)).most_common()]
    places = _places() if english else _places(words.guesses)

    def score(word):
        for_letters = sum(len(order) - order.index(letter) for letter in set(word))
        return for_letters + sum(len(places[letter]) - places[letter].index(i) for i, letter in enumerate(word))

    return score


def luck(seed, answer, turn):
    """A number from 0 up to 1 for the first game against this answer."""

    def mix(value):
        for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)]:
            value = (value ^ value >> shift) * factor % 2**64
        return value

    stream = mix(int.from_bytes(hashlib.blake2b(f"{seed} {answer}".encode(), digest_size=7).digest()))
    return (mix((stream + (turn + 1) * 0x9E3779B97F4A7) % 2**64) >> 24) / 2**40


def pool_game(left, score, answer, seed, hard):
    """`left(guesses, answer)` is the pool, in alphabetical order."""
    played = []
    while played[-1:] != [answer]:
        history = [Turn(guess, official(guess, answer)) for guess in played] if hard else []
        scores = {word: score(word) for word in left(played, answer) if not hard_mode_fault(word, history)}
        top = max(scores.values())
        best = [word for word in scores if scores[word] == top]
        played.append(best[int(luck(seed, answer, len(played)) * len(best))])
    return played


def greedy_game(measure, words, answer, rule):
    """Each guess has the highest `measure` of its groups' sizes. Ties go to a candidate, then alphabetically."""
    left, played = sorted(words.answers), []
    while played[-1:] != [answer]:
        scores = {guess: measure(list(map(len, split(guess, left, rule).values()))) for guess in words.guesses}
        best = [guess for guess in scores if scores[guess] > max(scores.values()) - 1e-9]
        played.append(min(best, key=lambda guess: (guess not in left, guess)))
        left = split(played[-1], left, rule)[rule(played[-1], answer)]
    return played


def expected_guesses(weight, left, answer):
    """For a player who draws a word that fits, in proportion to its weight."""
    further = (
        weight(guess) * expected_guesses(weight, split(guess, left)[official(guess, answer)], answer)
        for guess in left
        if guess != answer and weight(guess)
    )
    return 1 + sum(further) / sum(map(weight, left))


def one_at_a_time(function, words, targets=None, repeats=1):
    """The length of each game of a function from a position to one word, or to a tuple of one."""
    lengths = []
    for answer in (answer for answer in targets or words.answers for _ in range(repeats)):
        position = wordle.Position.start(words)
        while (guess := "".join(function(position))) != answer:
            position = position.after(guess, official(guess, answer))
        lengths.append(len(position.history) + 1)
    return lengths


def refines(finer, coarser, candidates):
    """Whether one guess tells apart every pair of candidates that the other does."""
    pairs = Counter((official(finer, word), official(coarser, word)) for word in candidates)
    return len(pairs) == len(split(finer, candidates))
