"""Strategies in users' files, which may change between runs."""

import sys

import pytest

import wordle

AT_THE_TOP = "import helper\ndef play(position):\n    return position.candidates[helper.END]"
INSIDE = "def play(position):\n    from helper import END\n    return position.candidates[END]"


@pytest.mark.parametrize("text", [AT_THE_TOP, INSIDE])
def test_each_file_has_its_own_helper_and_an_edit_is_read(text, small, tmp_path):
    def version(folder, end):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "helper.py").write_text(f"END = {end:+}")
        (tmp_path / folder / "mine.py").write_text(text)
        return f"{tmp_path / folder}/mine.py:play"

    first, last = (wordle.simulate(lambda position, end=end: position.candidates[end], small).mean for end in (0, -1))
    means = wordle.compare({"one": version("v1", 0), "two": version("v2", -1)}, words=small).table["mean"]
    assert means["one"] == first != last == means["two"]
    assert wordle.simulate(version("v1", -1), small).mean == last


def test_an_annotation_that_only_a_type_checker_can_read(small, tmp_path):
    annotation = "Position" if sys.version_info >= (3, 14) else "'Position'"
    (tmp_path / "mine.py").write_text(
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from wordle import Position\n"
        f"def play(p: {annotation}) -> str:\n    return p.candidates[0]"
    )
    result = wordle.simulate(f"{tmp_path}/mine.py:play", small)
    assert result.exact
    assert "sharing" not in result.provenance
