"""The in-process cases. `run.py` starts a fresh process for each: python benchmarks/cases.py NAME"""

import gc
import itertools
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import wordle

# With --before, this file also runs on the last release, which may lack what a `new` case needs.
letters_only = getattr(wordle, "letters_only", lambda rule: rule)


class Case(NamedTuple):
    work: Callable[[], object]
    slow: bool = False  # it runs once, with no run before it
    new: bool = False  # the last release cannot run it, or takes minutes, so --before skips it
    numba: bool = True


def vowels_first(word: str) -> int:
    return len(set(word) & set("aeiou")) + len(set(word))


def fewest_pairs(position: Any) -> str:
    sizes = position.part_sizes()
    return str(position.best(position.is_candidate - (sizes * sizes).sum(axis=1)))


def most_letters_by_position(position: Any) -> str:
    return most_letters(position.candidates)


def most_letters(candidates: tuple[str, ...]) -> str:
    """The candidate whose letters are commonest among the candidates."""
    counts = Counter(letter for word in candidates for letter in set(word))
    return max(candidates, key=lambda word: sum(counts[letter] for letter in set(word)))


@letters_only
def forgetful(word: str, place: int, letter: str, colour: str) -> bool:
    return colour == "B" or (word[place] == letter if colour == "G" else letter in word and word[place] != letter)


def forgiving(word: str, place: int, letter: str, colour: str) -> bool:
    """It reads another letter than the tile's, so it has to be called on every word."""
    return word.startswith("qu") or wordle.strategies.smart_rule(word, place, letter, colour)


def with_filter(rule: Callable[[str, int, str, str], bool]) -> Callable[[], object]:
    return lambda: wordle.simulate(wordle.strategy("smart", keep=rule)).summary()


def composed(position: Any) -> tuple[str, ...]:
    return wordle.strategy("entropy" if len(position.candidates) > 10 else "minimax")(position)


def erring(position: Any, rng: Any) -> str:
    return str(position.candidates[rng.integers(len(position.candidates))])


def weighted() -> object:
    return wordle.simulate(wordle.strategy(vowels_first, pick="weighted"), "hunt", targets=500, repeats=500).summary()


def with_a_book() -> object:
    """Smart's 250,000 games, with an opener and nine second guesses by heart."""
    groups = wordle.Position.start("hunt").split("raise")
    commonest = sorted(groups, key=lambda pattern: -len(groups[pattern]))[:9]
    book = {"": "raise"} | {f"raise={pattern}": groups[pattern][0] for pattern in commonest}
    return wordle.simulate("smart", book=book).summary()


MEMO: dict[tuple[str, ...], str] = {}


def remembering(position: Any) -> str:
    if position.candidates not in MEMO:
        MEMO[position.candidates] = position.best(position.splits().parts)
    return MEMO[position.candidates]


def with_a_memo() -> object:
    MEMO.clear()
    return wordle.simulate(remembering).summary()


def tossing(position: Any) -> str:
    return str(random.choice(position.candidates))


def naive_random() -> object:
    return wordle.simulate("random", wordle.word_lists(feedback="naive"), repeats=100)


def naive_smart() -> object:
    """The lists are made anew, so each run tabulates the rule."""
    return wordle.simulate("smart", wordle.word_lists("hunt", feedback="naive"))


def counted_parts() -> object:
    return wordle.simulate("most-parts", wordle.word_lists(wordle.word_lists().answers, feedback="counts"))


def seven_letters(feedback: str) -> object:
    drawn = wordle.word_lists("hunt", length=7).sample(4000)
    return wordle.simulate("entropy", wordle.word_lists(drawn, feedback=feedback)).summary()


def ranking(strategy: Any) -> Callable[[], object]:
    """200 drawn openers on `nyt`."""
    return lambda: wordle.rank_openers("nyt", wordle.word_lists("all").sample(200), strategy=strategy)


def recorded(*arguments: Any) -> Callable[[], object]:
    return lambda: wordle.simulate(*arguments, record=True).moves


def reply(history: str, hard: bool = False) -> None:
    wordle.Assistant(history=history, hard=hard).advice()


def panel_replies() -> Callable[[], None]:
    """A row entered in the assistant's panel and taken back: two replies, from the board's request to its update."""
    built = cache(lambda: wordle.widgets.AssistantPanel())

    def replies() -> None:
        (board,) = [part for part in built().children if hasattr(part, "ask")]
        board.ask("enter", "fuzzy", "BBBBB")
        board.ask("Undo")

    return replies


def explorer_update(name: str, words: str) -> Callable[[], None]:
    """A new seed each time, so that nothing comes from the explorer's cache. The chart is drawn too."""
    seeds = itertools.count(1)
    built = cache(lambda: wordle.widgets.ExplorerPanel([name], words))

    def update() -> None:
        panel = built()
        panel._seed.show(next(seeds))
        panel._show_comparison()

    return update


def simulation(*arguments: Any, **options: Any) -> Callable[[], object]:
    return lambda: wordle.simulate(*arguments, **options).summary()


GREEDY = ["expected-size", "entropy", "minimax", "most-parts", "random", "common-words", "weighted-entropy"]
CASES = {
    **{f"{name}, 250,000 games": Case(simulation(name)) for name in ["dumb", "smart", "big-brain"]},
    "smart, 2,500,000 games": Case(simulation("smart", repeats=5000), slow=True),
    "fontenot, whole tree": Case(lambda: wordle.tree("fontenot")),
    **{f"{name}, 2,315 × 12,972": Case(simulation(name)) for name in GREEDY},
    "entropy, 14,855 × 14,855": Case(simulation("entropy", "all")),
    "own scoring function, 250,000 games": Case(simulation(vowels_first, "hunt", targets=500, repeats=500)),
    "the same, drawing by weight": Case(weighted),
    "own function of a position, 2,315 answers": Case(simulation(fewest_pairs)),
    "the same, with `per_game=False`": Case(simulation(fewest_pairs, per_game=False), new=True),
    "entropy, then minimax, 2,315 answers": Case(simulation(composed)),
    "smart with a declared filter, 250,000 games": Case(with_filter(forgetful)),
    "smart with a filter that reads whole words, 250,000 games": Case(with_filter(forgiving)),
    "game by game with `rng`, 9,504 moves on `original`": Case(simulation(erring)),
    "game by game with `rng`, 5,125 moves on `hunt`": Case(simulation(erring, "hunt", targets=500, repeats=2)),
    "game by game with `rng`, 250,000 games": Case(simulation(erring, "hunt", targets=500, repeats=500), slow=True),
    "own function that draws from `random`, 2,315 answers": Case(simulation(tossing)),
    "own function that remembers results, 2,315 answers": Case(with_a_memo),
    "smart from RAISE, 250,000 games": Case(simulation("smart", opener="raise")),
    "smart with a book of ten moves, 250,000 games": Case(with_a_book),
    "smart without Numba, 250,000 games": Case(simulation("smart"), slow=True, numba=False),
    "smart under `naive`, 250,000 games": Case(naive_smart),
    "most-parts under `counts`, 2,315 × 2,315": Case(counted_parts),
    "random under `naive`, 231,500 games": Case(naive_random),
    "entropy, 4,000 words of seven letters": Case(partial(seven_letters, "official")),
    "the same under `naive`": Case(partial(seven_letters, "naive"), new=True),
    "entropy with `record`": Case(recorded("entropy"), new=True),
    "smart with `record`, 250,000 games": Case(recorded("smart"), new=True),
    "entropy with `limit=6`": Case(simulation("entropy", limit=6), new=True),
    "smart with `limit=6`, 250,000 games": Case(simulation("smart", limit=6), new=True),
    "200 openers for entropy": Case(ranking("entropy"), slow=True),
    "200 openers for a function of `position`": Case(ranking(most_letters_by_position), slow=True),
    "200 openers for its twin of `candidates`": Case(ranking(most_letters), slow=True, new=True),
    "entropy without Numba, 2,315 × 12,972": Case(simulation("entropy"), slow=True, numba=False),
    "expected, big-brain on `hunt`": Case(lambda: wordle.expected("big-brain")),
    "expected, random from SLATE": Case(lambda: wordle.expected("random", opener="slate")),
    "waste, fontenot": Case(lambda: wordle.waste("fontenot")),
    "waste, random from SLATE": Case(lambda: wordle.waste("random", opener="slate"), slow=True),
    "assistant, first move": Case(partial(reply, "")),
    "assistant, after qajaq=BBBBB": Case(partial(reply, "qajaq=BBBBB")),
    "assistant, after raise=YBYBY": Case(partial(reply, "raise=YBYBY")),
    "assistant, after tarse=BBBBB in hard mode": Case(partial(reply, "tarse=BBBBB", hard=True)),
    "assistant, searching 39 words in hard mode": Case(partial(reply, "tarse=BYBBB aloin=YYYBB", hard=True)),
    "assistant's panel, two replies": Case(panel_replies()),
    **{
        f"explorer, {name} on `{words}`": Case(explorer_update(name, words))
        for name, words in [("entropy", "original"), ("fontenot", "hunt"), ("weighted-entropy", "all")]
    },
}


def seconds(work: Callable[[], object]) -> float:
    for thing in gc.get_objects():
        if "Splitter" in type(thing).__name__:
            vars(thing).get("_splits", {}).clear()  # or a run would reuse the splits of the one before
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def least_seconds(work: Callable[[], object]) -> float:
    """The best of five runs or more. Other work on the machine can only slow a run down."""
    work()  # loads the compiled code and the lists
    times: list[float] = []
    while len(times) < 5 or sum(times) < 2:
        times.append(seconds(work))
    return min(times)


if __name__ == "__main__":
    case = CASES[sys.argv[1]]
    if not case.numba:
        sys.modules["numba"] = None  # type: ignore[assignment]
    print(json.dumps(seconds(case.work) if case.slow else least_seconds(case.work)))
