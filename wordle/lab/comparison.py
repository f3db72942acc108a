"""Strategies side by side."""

import itertools
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from ..display.text import paragraphs_html
from ..errors import WordleError, one_of
from .margins import longer_side
from .result import Result, difference, question
from .sweeps import OF_THE_QUESTION, varying

_DIFFERENCES = ["first", "second", "difference", "margin", "low", "high", "wins", "ties", "losses", "basis"]


class Comparison:
    """Some results side by side. `compare` makes one.

    Attributes:
        results: Each `Result` by its label, with the lowest mean first.
    """

    def __init__(self, results: Mapping[str, Result], sweep: bool = False) -> None:
        self.results = dict(sorted(results.items(), key=lambda item: item[1].mean))
        self._sweep = sweep  # whether the results are stored runs, which were meant to differ

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each strategy, with the lowest mean first.

        The columns are the number of `games`, their `mean`, its 95% `margin` of error, the share `lost` (over six
        guesses), the `worst` game and the `basis`: exact or sampled, and whether a search proved it the best. There is
        a `weighted_mean` where there are weights, and a column for each list or set of targets that is not the same
        in all the rows. Results from files get a column for every setting that varies.
        """
        results = list(self.results.values())
        weighted = any(result.weighted_mean is not None for result in results)
        rows = []
        for label, result, settings in zip(self.results, results, varying(results), strict=True):
            row: dict[str, Any] = {"strategy": label}
            row |= {name: value for name, value in settings.items() if self._sweep or name in OF_THE_QUESTION}
            row |= {"games": len(result), "mean": result.mean, "margin": result.margin}
            if weighted:
                row["weighted_mean"] = result.weighted_mean
            row |= {"lost": 1 - result.won_within(), "worst": result.max, "basis": _basis(result)}
            rows.append(row)
        return pd.DataFrame(rows).set_index("strategy")

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each pair that played the same targets on the same lists. Other pairs have no difference.

        `difference` is the `first` one's mean minus the `second` one's. Its 95% interval runs from `low` to `high`,
        and `margin` is the distance to the further end. Two exact results differ exactly. `wins`, `ties` and `losses`
        count the targets on which the first did better, as well and worse.
        """
        questions = {label: question(result) for label, result in self.results.items()}
        rows = []
        for first, second in itertools.combinations(self.results, 2):
            if questions[first] != questions[second]:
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
        if question(pair[first]) != question(pair[second]):
            raise WordleError(
                f"{first} played on {pair[first].setting}, and {second} on {pair[second].setting}. "
                "To pair them by word, play both on the same lists and targets."
            )
        means = pd.concat({label: result.target_means() for label, result in pair.items()}, axis=1)
        table = means.groupby("target").mean()
        return table.assign(difference=table[first] - table[second]).sort_values("difference", kind="stable")

    def _shown(self) -> list[pd.DataFrame]:
        """With many strategies, each is paired only with the next in the ranking."""
        pairs = self.differences.drop_duplicates("first") if len(self.results) > 4 else self.differences
        return [table.round(4) for table in (self.table.reset_index(), pairs) if len(table)]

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
        if len({question(result) for result in self.results.values()}) > 1:
            lines.append("Results on different lists or targets have no difference.")
        return lines

    def __repr__(self) -> str:
        return "\n\n".join([*(table.to_string(index=False) for table in self._shown()), "\n".join(self._key())])

    def _repr_html_(self) -> str:
        tables = "".join(table.to_html(index=False, border=0) for table in self._shown())
        return f'{tables}<div style="font-size:smaller">{paragraphs_html(self._key())}</div>'


def _basis(result: Result) -> str:
    basis = "exact" if result.exact else "sampled"
    proven = result.provenance.get("proven")
    if proven is None:
        return basis
    objective = result.provenance.get("objective") or "total"
    if objective == "total":
        return f"{basis}, {'proven' if proven else 'upper bound'}"
    return f"{basis}, {'proven' if proven else 'best found'} for {objective}"
