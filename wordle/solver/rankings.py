"""A sweep's findings as a table."""

from collections.abc import Sequence

import pandas as pd

from ..files.notation import split_opening
from ..wordlists import WordLists
from .checkpoint import Finding
from .kernels.tables import IMPOSSIBLE
from .objective import Objective
from .solution import paths_of
from .solver import Solver
from .stored import find_sweep


def searched(findings: Sequence[Finding], cutoff: int, solver: Solver) -> pd.DataFrame:
    """How far past the cutoff a proof went depends on timing, so every such row shows the cutoff itself."""
    goal = solver.objective
    words = goal.words
    rows = sorted((min(finding.cost, cutoff), finding.opener) for finding in findings)
    costs = pd.Series([cost for cost, _ in rows], dtype="int64")
    exact = costs < cutoff
    table = pd.DataFrame(rows, columns=["cost", "opener"])[["opener"]]
    table.insert(0, "rank", costs.rank(method="min").astype("Int64").where(exact))
    table["status"] = exact.map({True: "exact", False: _status(cutoff, goal)})

    kinds = {"total": "Int64", "mean": "Float64"}
    if goal.figure == "wins":
        kinds["wins"] = "Int64"
    if words.weights or goal.name == "weighted":
        kinds["weighted_mean"] = "Float64"
    has_other_figures = len(kinds) > 2
    figures = []
    for cost, opener in rows:
        row = {goal.figure: goal.value(cost)} if cost < IMPOSSIBLE else {}
        if cost < cutoff and has_other_figures:
            row |= _figures_of_tree(opener, solver)
        figures.append(row)
    table = table.join(pd.DataFrame(figures, columns=list(kinds), dtype=object).astype(kinds))
    return table.assign(mean=table["total"] / len(words.answers))


def _figures_of_tree(opener: str, solver: Solver) -> dict[str, float]:
    """The figures that are not the objective come from the tree that the search chooses."""
    paths = paths_of(solver.plan(split_opening(opener, solver.objective.words.length)) or {}, solver.objective.words)
    return {"total": sum(map(len, paths.values())), **solver.objective.figures(paths)}


def played(findings: Sequence[Finding], objective: str) -> pd.DataFrame:
    """A strategy's findings, in order of their total or their weighted mean."""
    figure = "weighted_mean" if objective == "weighted" else "total"
    rows = [{"opener": finding.opener, "total": finding.cost, **(finding.figures or {})} for finding in findings]
    table = pd.DataFrame(rows).sort_values([figure, "opener"], ignore_index=True)
    table["rank"] = table[figure].rank(method="min").astype("Int64")
    table["status"] = table["exact"].map({True: "exact", False: "sampled"})
    table["mean"] = table["total"] / table["games"]
    columns = ["rank", "opener", "status", "total", "mean", "margin", "games"]
    if table["weighted_mean"].notna().any():
        columns += ["weighted_mean", "weighted_margin"]
    return table[columns]


def among_all(table: pd.DataFrame, words: WordLists, hard: bool) -> pd.DataFrame:
    """Add `overall_rank` and `lost_per_game`, where a sweep over every opener is stored for these lists."""
    stored = find_sweep(words, hard=hard, objective="total")
    if stored is None:
        return table
    totals = stored["total"].dropna()
    known = table["total"].where(table["status"] == "exact")
    better = totals.to_numpy(int).searchsorted(known.fillna(0).to_numpy(int))
    # A stored sweep is exact down to its cutoff, so it ranks any total up to that.
    cutoff = stored["total"][stored["status"] == "at least"].min()
    ranked = known.notna() if pd.isna(cutoff) else (known <= cutoff).fillna(False)
    if ranked.any():
        table = table.assign(overall_rank=pd.Series(better + 1, dtype="Int64").where(ranked))
    return table.assign(lost_per_game=(known - totals.min()) / len(words.answers))


def aim(objective: str) -> str:
    """An objective in words."""
    aims = {"total": "the least total", "weighted": "the least weighted mean"}
    return aims.get(objective, f"the most {objective}")


def setting(player: str, size: int, words: WordLists) -> str:
    things = "Pairs" if size == 2 else "Openers"
    return f"{things} followed by {player}, on {words.name} ({len(words.answers):,} answers)"


def others(count: int, things: str, cutoff: int, goal: Objective, played: int) -> str:
    """What is proven of those that did not beat the cutoff, in a game that starts after some turns were `played`."""
    if cutoff >= IMPOSSIBLE:
        return f"{count:,} {things} cannot meet the limit"
    value = goal.value(cutoff)
    fates = {
        "total": f"need at least {value} guesses",
        "weighted_mean": f"have a weighted mean of at least {int(value * 1e4) / 1e4:.4f}",
        "wins": f"win at most {value} games by guess {played + goal.deadline}",
    }
    return f"{count:,} {things} each {fates[goal.figure]}"


def _status(cutoff: int, goal: Objective) -> str:
    if cutoff >= IMPOSSIBLE:
        return "impossible"
    return "at most" if goal.figure == "wins" else "at least"
