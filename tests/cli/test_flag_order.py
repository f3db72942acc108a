"""A flag may stand anywhere among a command's words."""

import pytest

from wordle.cli import _parse


@pytest.mark.parametrize(
    ("mixed", "plain"),
    [
        ("review tiger crane --words nyt tiger", "review tiger crane tiger --words nyt"),
        ("suggest raise=YBYBY --hard fiend=BGYBB", "suggest --hard raise=YBYBY fiend=BGYBB"),
        ("solve raise=YBYBY --json fiend=BGYBB", "solve raise=YBYBY fiend=BGYBB --json"),
        ("openers salet --top 1 audio --hard crane", "openers salet audio crane --top 1 --hard"),
        ("verify t.txt --hard raise=YBYBY", "verify t.txt raise=YBYBY --hard"),
        ("compare entropy --words nyt minimax", "compare entropy minimax --words nyt"),
    ],
)
def test_a_flag_between_words_means_the_same(mixed, plain):
    assert vars(_parse(mixed.split())) | {"parser": None} == vars(_parse(plain.split())) | {"parser": None}


@pytest.mark.parametrize("command", ["review tiger --wrods nyt crane", "--wrods review tiger crane"])
def test_an_unknown_flag_is_still_refused(cli, command):
    status, _, err = cli(*command.split())
    assert status == 2
    assert "unrecognized arguments: --wrods" in err
