"""What each command does. Heavy modules load only when a command asks for one of their names."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import wordle

from ..errors import WordleError
from ..files import check_writable, read_text, write_csv
from ..progress import note
from . import terminal


def _lists(options: Namespace, default: str = "original", length: int | None = None) -> Any:
    source = options.answers or options.words or default
    if options.length is not None or source != "hunt":
        length = options.length
    settings = {"weights": options.weights, "length": length, "language": options.language}
    return wordle.word_lists(source, options.guesses, **settings)


def _check_out(options: Namespace) -> None:
    """Before any work: `--out` must be writable, and must not be one of the inputs."""
    if getattr(options, "out", None) and (out := check_writable(options.out)).exists():
        for name in ("answers", "words", "guesses", "weights", "targets", "checkpoint"):
            source = Path(getattr(options, name, None) or ".")
            if source.is_file() and source.samefile(out):
                raise WordleError(f"--out would overwrite {source}, which was given as --{name}.")


def _play(call: Callable[..., Any], options: Namespace, *arguments: Any, **settings: Any) -> Any:
    """Call `simulate`, `trace`, `compare` or `tree`. What a user's strategy prints goes to standard error."""
    from ..experiments import default_words
    from ..words.spelling import clean

    _check_out(options)
    settings |= {name: getattr(options, name) for name in ("seed", "opener", "hard", "guess_from")}
    if "targets" in options:
        drawn = options.targets is not None and options.targets.isdecimal() and not Path(options.targets).exists()
        settings |= {"targets": int(options.targets) if drawn else options.targets, "repeats": options.repeats}
    with redirect_stdout(sys.stderr):
        chosen = [wordle.strategy(name) for name in options.strategy]
        lists = _lists(options, default_words(chosen), len(clean(getattr(options, "word", ""))) or None)
        return call(*chosen, *arguments, words=lists, **settings)


def _rules(options: Namespace) -> dict[str, Any]:
    _check_out(options)
    return {"hard": bool(options.hard), "guess_from": options.guess_from or "all", "max_guesses": options.max_guesses}


def _print(options: Namespace, text: object, data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False) if options.json else text)


def _write_tree(options: Namespace, tree: Any) -> None:
    if options.out:
        tree.save(options.out, options.format)
    else:
        sys.stdout.write(tree.export(options.format or "text"))


def reproduce(options: Namespace) -> int:
    """Run the notebooks through papermill into results/."""
    from ..reports.reproduce import reproduce

    settings = {name: getattr(options, name) for name in ("out", "only", "quick", "authors", "check", "seed")}
    return 0 if reproduce(**settings) else 1


def lab(options: Namespace) -> None:
    """Open JupyterLab at the start page."""
    from ..reports.lab import open_lab

    open_lab(options.jupyter)


def simulate(options: Namespace) -> None:
    """Play one experiment."""
    result = _play(wordle.simulate, options)
    if options.out and options.out.suffix.lower() == ".csv":
        write_csv(options.out, result.games)
    elif options.out:
        result.save(options.out)
    hardest = ", ".join(f"{word} {mean:.3g}" for word, mean in result.hardest(5)["mean"].items())
    text = f"{result}\n  {'hardest words':<29} {hardest}\n\n{terminal.bars(result.histogram.to_dict())}"
    _print(options, text, result.summary())


def trace(options: Namespace) -> None:
    """Show one game, guess by guess."""
    print(_play(wordle.trace, options, options.word))


def compare(options: Namespace) -> None:
    """Play strategies on the same targets, and pair them word by word."""
    comparison = _play(wordle.compare, options)
    results = {label: result.summary() for label, result in comparison.results.items()}
    differences = json.loads(comparison.differences.to_json(orient="records"))
    _print(options, comparison, {"results": results, "differences": differences})


def tree(options: Namespace) -> None:
    """Write a strategy out as a decision tree."""
    built = _play(wordle.tree, options, max_guesses=options.max_guesses)
    _write_tree(options, built)
    note(str(built))


def verify(options: Namespace) -> int:
    """Replay anyone's tree on the real game."""
    verdict = wordle.verify(options.tree, _lists(options), hard=bool(options.hard))
    _print(options, verdict, vars(verdict) | {"ok": verdict.ok})
    return 0 if verdict.ok else 1


def solve(options: Namespace) -> None:
    """Find the best play from the start or from any position, with proof."""
    openers = int(options.openers) if (options.openers or "").isdecimal() else options.openers
    search = {
        "opener": options.opener,
        "after": options.turns,
        "breadth": options.breadth,
        "openers": openers,
    }
    solution = wordle.solve(_lists(options), **search, **_rules(options))
    if options.out or options.format:
        _write_tree(options, solution.tree)
    if options.format and not options.out:
        note(str(solution))
    else:
        figures = {name: getattr(solution, name) for name in ("total", "mean", "proven", "search")}
        _print(options, solution, {"guess": solution.tree.opener, **figures})


def openers(options: Namespace) -> None:
    """Rank openers exactly. It resumes after an interruption."""
    limits = {"top": options.top, "bound": options.bound, "scheduler": options.scheduler, **_rules(options)}
    table = wordle.rank_openers(
        _lists(options), " ".join(options.chosen) or None, checkpoint=options.checkpoint or True, **limits
    )
    if options.out:
        write_csv(options.out, table)
    rest = table[table["status"] != "exact"] if len(table) > 30 else table[:0]
    if len(shown := table.drop(rest.index)):
        print(shown.round(4).astype(object).where(shown.notna(), "-").to_string(index=False))
    if len(rest):
        hopeless = rest["status"].iloc[0] == "impossible"
        fate = "cannot meet the limit" if hopeless else f"each need at least {rest['total'].iloc[0]} guesses"
        print(f"Proven: the {'other ' * bool(len(shown))}{len(rest):,} openers {fate}.")


def words(options: Namespace) -> None:
    """Print the words in a file, as they are read."""
    file = wordle.read_words(options.file, length=options.length, language=options.language)
    for word in file.words:
        print(f"{word}\t{file.weights[word]:.10g}" if options.with_weights and word in file.weights else word)
    note(str(file))


def suggest(options: Namespace) -> None:
    """Suggest the next guess."""
    lists = _lists(options, "nyt")
    assistant = wordle.Assistant(lists, history=options.turns, hard=bool(options.hard), tree=options.tree)
    if options.interactive:
        return terminal.assist(assistant, options.count)
    advice = assistant.advice(options.count)
    if advice.candidates or options.json:
        _print(options, advice, advice.summary())
    if not advice.candidates:
        raise WordleError(str(advice))


def play(options: Namespace) -> None:
    """Play a game."""
    terminal.play(wordle.Game(_lists(options), answer=options.answer, hard=bool(options.hard), seed=options.seed))


def review(options: Namespace) -> None:
    """Grade a finished game."""
    share, played = options.share, options.played
    if share == "-":
        share = sys.stdin.read()
    elif share is not None and "\n" not in share:
        share = read_text(share, megabytes=1)
    known = {"answer": played.pop(0)} if share is None else {"share": share}
    graded = wordle.review(played, _lists(options), hard=bool(options.hard), **known)
    moves = [move._asdict() for move in graded.moves]
    _print(options, graded, {"moves": moves, "skill": graded.skill, "luck": graded.luck, "notes": graded.notes})
