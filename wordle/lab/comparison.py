"""Strategies side by side on the same targets."""

import itertools
from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from ..display.text import paragraphs_html
from ..errors import WordleError, one_of
from ..wordlists import checksum, identity
from .margins import margin_of_mean
from .result import Result
from .sweeps import varying

_KEY = (
    "'replay' and 'targets' are 95% margins: for replaying these targets, and for drawing others. "
    "A difference is first minus second, paired by target, and its interval is for drawing other targets."
)


class Comparison:
    """Made by `compare`. `results` maps each label to its `Result`, best first.

    A `sweep` is of runs that were meant to differ. Its table has a column for each setting that varies, and each
    pair is compared on the targets that those two share, if any.
    """

    def __init__(self, results: Mapping[str, Result], sweep: bool = False) -> None:
        self.results = dict(sorted(results.items(), key=lambda item: item[1].mean))
        means = {label: result.target_means() for label, result in self.results.items()}
        self._means = pd.concat(means, axis=1, join="outer" if sweep else "inner")
        if self._means.empty:
            raise WordleError("These results share no target, so they cannot be compared.")
        self._settings = varying(list(self.results.values())) if sweep else [{}] * len(results)
        self.warnings: list[str] = []
        lists = [result.provenance["words"] for result in results.values()]
        if any(identity(words) != identity(lists[0]) for words in lists):
            names = ", ".join(dict.fromkeys(words["name"] for words in lists))
            self.warnings.append(
                f"These results come from different word lists or rules ({names}), which moves a mean too."
            )
        if any(len(result.targets) != len(self._means) for result in results.values()):
            shared = "those that the two share" if sweep else f"the {len(self._means):,} they share"
            self.warnings.append(f"Their targets differ. Differences use only {shared}.")

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each strategy. `lost` is the share of games that took over `feedback.TURNS` guesses."""
        weighted = any(result.weighted_mean is not None for result in self.results.values())
        rows = [
            {
                "strategy": label,
                **settings,
                "games": len(result),
                "mean": result.mean,
                **({"weighted_mean": result.weighted_mean} if weighted else {}),
                "replay": result.ci95[1] - result.mean,
                "targets": result.ci95_targets[1] - result.mean,
                "lost": 1 - result.won_within(),
                "worst": result.max,
                "basis": _basis(result),
            }
            for (label, result), settings in zip(self.results.items(), self._settings, strict=True)
        ]
        return pd.DataFrame(rows).set_index("strategy")

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each pair: the difference and its interval, and the first one's wins and losses by word."""
        rows = []
        for first, second in itertools.combinations(self.results, 2):
            gaps = (self._means[first] - self._means[second]).dropna().to_numpy()
            if not len(gaps):
                continue
            gap, half = gaps.mean(), margin_of_mean(gaps)
            exact = self.results[first].exact and self.results[second].exact
            by_word = (gaps < 0).sum(), (gaps == 0).sum(), (gaps > 0).sum()
            rows.append([first, second, gap, gap - half, gap + half, *by_word, "exact" if exact else "sampled"])
        columns = ["first", "second", "difference", "low", "high", "wins", "ties", "losses", "basis"]
        return pd.DataFrame(rows, columns=columns)

    def by_word(self, first: str, second: str) -> pd.DataFrame:
        """Each target's mean under two strategies, from the first one's best win to its worst loss.

        >>> list(wordle.compare("entropy", "minimax", words=["cat", "cot"]).by_word("entropy", "minimax").columns)
        ['entropy', 'minimax', 'difference']
        """
        if len({first, second, "difference"}) < 3:
            raise WordleError("by_word needs two different labels, and neither may be 'difference'.")
        table = self._means[[one_of("strategy", label, self.results) for label in (first, second)]]
        table = table.dropna().groupby("target").mean()
        return table.assign(difference=table[first] - table[second]).sort_values("difference", kind="stable")

    def _shown(self) -> list[pd.DataFrame]:
        """With many strategies, only neighbours in the ranking are paired."""
        pairs, neighbours = self.differences, list(itertools.pairwise(self.results))
        if len(self.results) > 4:
            pairs = pairs[[pair in neighbours for pair in zip(pairs["first"], pairs["second"], strict=True)]]
        return [table.round(4) for table in (self.table.reset_index(), pairs) if len(table)]

    def _notes(self) -> list[str]:
        """What was played, how to read the tables, and what may be unfair."""
        by_setting: dict[str, list[str]] = {}
        for label, result in self.results.items():
            by_setting.setdefault(result.setting, []).append(label)
        played = [
            f"{', '.join(labels) if len(by_setting) > 1 else 'All'} played on {setting}."
            for setting, labels in by_setting.items()
        ]
        cautions = []
        for label, result in self.results.items():
            if result.replay_is_bound:
                cautions.append(f"The replay margin of {label} is too wide: it needs 2 repeats or more.")
            if result.exact and result.provenance.get("own_code"):
                cautions.append(f"For {label}, 'exact' says only that no random choice was seen in this run.")
        if narrow := [label for label, result in self.results.items() if result.ci95_targets_is_narrow]:
            cautions.append(
                f"The 'targets' margin is too narrow for {', '.join(narrow)}: the targets are few, or a few are far "
                "harder than the rest."
            )
        return [*played, _KEY, *cautions, *self.warnings]

    def __repr__(self) -> str:
        return "\n\n".join([*(table.to_string(index=False) for table in self._shown()), "\n".join(self._notes())])

    def _repr_html_(self) -> str:
        tables = "".join(table.to_html(index=False, border=0) for table in self._shown())
        return f'{tables}<div style="font-size:smaller">{paragraphs_html(self._notes())}</div>'


def _basis(result: Result) -> str:
    """A search's proof covers the list's answers as a whole, and says nothing of other targets."""
    whole = checksum(result.targets) == result.provenance["words"].get("answers_sha256")
    proof = {True: ", proven", False: ", upper bound", None: ""}[result.provenance.get("proven") if whole else None]
    return ("exact" if result.exact else "sampled") + proof
