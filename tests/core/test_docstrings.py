"""`help()` has the details: every public name has a docstring, and the examples in them run."""

import doctest
import functools
import importlib
import inspect
import runpy

import matplotlib.pyplot as plt
import pytest
from conftest import ROOT

import wordle
from wordle.lab.outcome import Outcome

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted((ROOT / "wordle").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
PUBLIC = {
    f"{home.__name__}.{name}": getattr(home, name)
    for home in (wordle, wordle.plots, wordle.studies, wordle.widgets)
    for name in home.__all__
}


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(
        importlib.import_module(name), extraglobs={"wordle": wordle}, optionflags=doctest.ELLIPSIS
    )
    plt.close("all")
    assert outcome.attempted
    assert not outcome.failed


def test_every_public_function_has_an_example():
    assert [
        name for name, thing in PUBLIC.items() if inspect.isroutine(thing) and ">>> " not in (thing.__doc__ or "")
    ] == []


def test_every_public_class_and_member_has_a_docstring():
    classes = {name: thing for name, thing in PUBLIC.items() if inspect.isclass(thing)}
    members = {
        f"{name}.{key}": getattr(thing, key)
        for name, thing in classes.items()
        for key, member in vars(thing).items()
        if not key.startswith("_")
        and (inspect.isroutine(member) or isinstance(member, property | functools.cached_property))
    }
    inherited = {f"wordle.{kind}.{key}" for kind in ("Result", "Expectation") for key in vars(Outcome)}
    assert {name for name, thing in (classes | members).items() if not thing.__doc__} <= inherited
    assert all(member.__doc__ for key, member in vars(Outcome).items() if not key.startswith("_"))


def test_the_api_page_is_current():
    script = runpy.run_path(ROOT / "docs" / "make_api.py")
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "Run `make docs`."
