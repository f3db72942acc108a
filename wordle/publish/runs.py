"""The notebook runs that make up the results. notebooks/runs.toml lists them, and explains their fields."""

import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import unknown
from ..files.bundled import bundled


class Run(NamedTuple):
    """One execution of a notebook."""

    name: str
    notebook: str
    parameters: Mapping[str, Any] = {}
    quick: Mapping[str, Any] = {}
    posts: bool = False
    seeded: bool = True

    def answers_to(self, name: str) -> bool:
        """Whether this names it, with or without its number: `03-fontenot`, `experiment` or `smart`."""
        own = self.name, self.name[3:], self.notebook, self.notebook[3:], self.parameters.get("strategy")
        return name.removesuffix(".ipynb") in own


_LISTED = tomllib.loads((bundled("notebooks") / "runs.toml").read_text(encoding="utf-8"))
RUNS = [Run(name, fields.pop("notebook", name), **fields) for name, fields in _LISTED.items()]


def select(only: list[str] | None, authors: bool) -> list[Run]:
    """The runs that `only` names, or else all. With `authors`, only those that take the authors' inputs count."""
    runs = [run for run in RUNS if run.posts or not authors]
    for name in only or []:
        if not any(run.answers_to(name) for run in runs):
            raise unknown("notebook for --authors" if authors else "notebook", name, sorted(r.name[3:] for r in runs))
    return [run for run in runs if not only or any(map(run.answers_to, only))]
