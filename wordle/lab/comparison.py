"""Strategies side by side."""

import itertools
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from ..display.text import paragraphs_html
from ..errors import WordleError, one_of
from .labels import OF_THE_QUESTION, varying
from .margins import longer_side
from .outcome import Outcome
from .pairing import difference, obstacle
from .result import Result

_DIFFERENCES = ["first", "second", "difference", "margin", "low", "high", "wins", "ties", "losses", "basis"]


class Comparison:
    """Some results side by side. `compare` makes one.

    Attributes:
        results: Each `Result` by its label, with the lowest mean first.
    """

    def __init__(self, results: Mapping[str, Outcome], sweep: bool = False) -> None:
        self.results = dict(sorted(results.items(), key=lambda item: item[1].mean))
        self._sweep = sweep  # whether the results are stored runs, which were meant to differ

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each strategy, with the lowest mean first.

        The columns are the number of `games`, their `mean`, its 95% `margin` of error, the share `lost` (over six
        guesses, or the limit), the `worst` game and the `basis`: exact or sampled, and whether a search proved it the
        best. There is a `weighted_mean` where there are weights. If any row is sampled, those have a `lost_margin`
        and a `weighted_margin`. There is a column for each list, limit or set of targets that is not the same in all
        the rows, and results from files get one for every setting that varies.
        """
        return self._figures()

    def _figures(self) -> pd.DataFrame:
        if not self.results:
            return pd.DataFrame(columns=["games", "mean", "margin", "lost", "worst", "basis"])
        results = list(self.results.values())
        weighted = any(result.weighted_mean is not None for result in results)
        rows = []
        for label, result, settings in zip(self.results, results, varying(results), strict=True):
            row: dict[str, Any] = {"strategy": label}
            row |= {name: value for name, value in settings.items() if self._sweep or name in OF_THE_QUESTION}
            row["games"] = len(result) if isinstance(result, Result) else pd.NA
            row |= {"mean": result.mean, "margin": result.margin}
            if weighted:
                row |= {"weighted_mean": result.weighted_mean, "weighted_margin": result.weighted_margin}
            row |= {"lost": 1 - result.won_within(), "lost_margin": result.won_margin()}
            rows.append(row | {"worst": result.max, "basis": _basis(result)})
        table = pd.DataFrame(rows).set_index("strategy")
        if all(result.exact for result in results):
            return table.drop(columns=["weighted_margin", "lost_margin"], errors="ignore")
        return table

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each pair whose means are about the same words, under one feedback rule and one limit.

        `difference` is the `first` one's mean minus the `second` one's. Its 95% interval runs from `low` to `high`,
        and `margin` is the distance to the further end. Two exact results differ exactly. `wins`, `ties` and `losses`
        count the targets on which the first did better, as well and worse.
        """
        rows = []
        for first, second in itertools.combinations(self.results, 2):
            if obstacle(self.results[first], self.results[second]):
                continue
            gaps, ends = difference(self.results[first], self.results[second])
            by_word = (gaps < 0).sum(), (gaps == 0).sum(), (gaps > 0).sum()
            basis = "exact" if self.results[first].exact and self.results[second].exact else "sampled"
            rows.append([first, second, gaps.mean(), longer_side(gaps.mean(), ends), *ends, *by_word, basis])
        return pd.DataFrame(rows, columns=_DIFFERENCES)

    def by_word(self, first: str, second: str) -> pd.DataFrame:
        """Each target's mean under the labels `first` and `second`, from the first one's best win to its worst loss.

        >>> list(wordle.compare("entropy", "minimax", words=["cat", "cot"]).by_word("entropy", "minimax").columns)
        ['entropy', 'minimax', 'difference']
        """
        if len({first, second, "difference"}) < 3:
            raise WordleError("by_word needs two different labels, and neither may be 'difference'.")
        pair = {label: self.results[one_of("strategy", label, self.results)] for label in (first, second)}
        if reason := obstacle(pair[first], pair[second]):
            raise WordleError(
                f"{first} and {second} cannot be compared, because {reason}. One played on {pair[first].setting}, and "
                f"the other on {pair[second].setting}. To pair them by word, play both on the same targets."
            )
        means = pd.concat({label: result.target_means() for label, result in pair.items()}, axis=1)
        table = means.groupby("target").mean()
        return table.assign(difference=table[first] - table[second]).sort_values("difference", kind="stable")

    def _shown(self) -> list[pd.DataFrame]:
        """With many strategies, each is paired only with the next in the ranking."""
        pairs = self.differences.drop_duplicates("first") if len(self.results) > 4 else self.differences
        return [_blanked(table.round(4)) for table in (self.table.reset_index(), pairs) if len(table)]

    def _key(self) -> list[str]:
        """What was played, and how to read the tables."""
        by_setting: dict[str, list[str]] = {}
        for label, result in self.results.items():
            by_setting.setdefault(result.setting, []).append(label)
        lines = [
            f"{', '.join(labels) if len(by_setting) > 1 else 'All'} played on {setting}."
            for setting, labels in by_setting.items()
        ]
        if not all(result.exact for result in self.results.values()):
            lines.append("A margin is the 95% margin of error.")
        if len(self.differences):
            lines.append("A difference is first minus second, and wins, ties and losses count targets.")
        if any(result.provenance.get("limit") for result in self.results.values()):
            lines.append("A lost game counts as one guess more than the limit.")
        pairs = itertools.combinations(self.results.items(), 2)
        unpaired = {obstacle(one, other): (first, second) for (first, one), (second, other) in pairs}
        for reason, (first, second) in unpaired.items():
            if reason:
                lines.append(f"Rows such as {first} and {second} cannot be compared, because {reason}.")
        return lines

    def __repr__(self) -> str:
        return "\n\n".join([*(table.to_string(index=False) for table in self._shown()), "\n".join(self._key())])

    def _repr_html_(self) -> str:
        tables = "".join(table.to_html(index=False, border=0) for table in self._shown())
        return f'{tables}<div style="font-size:smaller">{paragraphs_html(self._key())}</div>'


def _blanked(table: pd.DataFrame) -> pd.DataFrame:
    """A table to show, with a dash for each figure that a row does not have."""
    gaps = table.columns[table.isna().any()]
    return table.astype(dict.fromkeys(gaps, object)).where(table.notna(), "-")


def _basis(result: Outcome) -> str:
    basis = "exact" if result.exact else "sampled"
    proven = result.provenance.get("proven")
    if proven is None:
        return basis
    objective = result.provenance.get("objective") or "total"
    if objective == "total":
        return f"{basis}, {'proven' if proven else 'upper bound'}"
    return f"{basis}, {'proven' if proven else 'best found'} for {objective}"
