"""Other programs' trees: each layout is written here from a tree of ours, and must read back as the same games."""

import json
import re
from pathlib import Path

import pytest

import wordle

CASES = Path(__file__).parents[1] / "cases"
FIVE = CASES / "five.txt"


def spelt(symbols, joint=""):
    return lambda row: joint.join(symbols["BYG".index(colour)] for colour in row)


digits = spelt("012")
LABELS = {
    "letters": str,
    "digits": digits,
    "swapped digits": spelt("021"),
    "small letters": spelt("mcw"),
    "signs": spelt("_-+"),
    "squares": spelt(["⬜\ufe0f", "🟨", "🟩"]),
    "signed": spelt(["-1", "0", "1"], ","),
    "tuples": lambda row: str(tuple(map(int, digits(row)))),
    "names": spelt(["absent", "present", "correct"], "-"),
    "base 3": lambda row: str(int(digits(row), 3)),
    "base 3, reversed": lambda row: str(int(digits(row)[::-1], 3)),
    "no leading zeros": lambda row: str(int(digits(row))),
}
NODES = {
    "fields": lambda word, below: {"mode": "total", "level": 1, "play": word, "then": below, "sizes": {"1": 4}},
    "inline": lambda word, below: {"guess": word.upper(), **below} if below else word,
    "leaves apart": lambda word, below: {
        "best_guess": word,
        "ends": {row: node["best_guess"] for row, node in below.items() if not node["ends"] and not node["more"]},
        "more": {row: node for row, node in below.items() if node["ends"] or node["more"]},
    },
    "pairs": lambda word, below: [word, below] if below else word,
    "keyed": lambda word, below: {word: below},
    "children": lambda word, below: {"w": word, "kids": [{"hint": row, **node} for row, node in below.items()]},
    "edges": lambda word, below: {"w": word, "edges": [{"pattern": row, "to": node} for row, node in below.items()]},
    "lists": lambda word, below: [word, [[row, node] for row, node in below.items()]],
}


@pytest.fixture(scope="module")
def tree(small):
    return wordle.tree("entropy", small)


@pytest.fixture
def load(tmp_path):
    def run(data):
        (tmp_path / "tree").write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return wordle.load_tree(tmp_path / "tree")

    return run


def nested(tree, make=NODES["fields"], label=str, at=0):
    node = tree.nodes[at]
    return make(node.guess, {label(row): nested(tree, make, label, to) for row, to in node.branches.items()})


def flat(tree, key):
    games = [tree.play(answer) for answer in tree.paths]
    return {key(turns[:n]): turns[n].guess for turns in games for n in range(len(turns))}


def same(read, tree, words):
    return wordle.verify(read, words).ok and all(read.play(answer) == tree.play(answer) for answer in words.answers)


@pytest.mark.parametrize("name", ["module.js", "symbols.json", "flat-map.json", "game-records.json"])
def test_the_small_cases(cli, name):
    status, out, notes = cli("verify", CASES / f"tree-{name}", "--answers", FIVE, "--json")
    assert (status, json.loads(out)["total"]) == (0, 10)
    assert "was read as" in notes


@pytest.mark.slow
@pytest.mark.parametrize("layout", NODES)
def test_nested_layouts_with_any_colours(load, tree, small, layout):
    for name, label in LABELS.items():
        assert same(load(nested(tree, NODES[layout], label)), tree, small), name


@pytest.mark.parametrize("length", [3, 7])
def test_other_lengths(load, length):
    words = wordle.word_lists(wordle.word_lists("hunt", length=length).sample(60))
    tree = wordle.tree(lambda position: position.candidates[0], words)
    for label in (str, digits, LABELS["base 3"]):
        assert same(load(nested(tree, label=label)), tree, words)
        assert same(load(flat(tree, lambda turns: " ".join(f"{g}={label(r)}" for g, r in turns))), tree, words)  # noqa: B023


def test_colours_as_a_list_under_any_name(load, tree, small):
    def make(word, below):
        return {"guess": word, "children": [{"fb": json.loads(row), "to": node} for row, node in below.items()]}

    assert same(load(nested(tree, make, lambda row: str([*map(int, digits(row))]))), tree, small)


def test_what_may_stand_around_a_tree(load, tree, small):
    data = nested(tree, label=digits)
    script = (
        re.sub(r'"(\w+)":', r"/* a key */ \1:", json.dumps(data, indent=1)).replace('"', "'").replace("\n}", ",\n}")
    )
    for content in (
        {"name": "trace", "about": {"by": "me"}, "tree": {"root": data}},
        f"// made today\nconst limits = [1, 2];\nconst tree = {script};\nmodule.exports = {{ tree }};",
        {"mode": "total", "tree": nested(tree, NODES["inline"])},
        {"guess": tree.opener, "next": data["then"], "words": [tree.opener]},
        f"TREE = {data | {'hard': False}}\n",
        f"The best that I found:\n{json.dumps(data)}\nEnjoy.",
    ):
        assert same(load(content), tree, small)


@pytest.mark.parametrize(
    "key",
    [
        lambda turns: "".join(guess + digits(row) for guess, row in turns),
        lambda turns: "|".join(f"{guess.upper()}:{row}" for guess, row in turns) or "start",
        lambda turns: " ".join(f"{guess} {LABELS['signs'](row)}" for guess, row in turns),
        lambda turns: "-".join(f"{guess}-{LABELS['base 3'](row)}" for guess, row in turns),
        lambda turns: str([(guess, LABELS["tuples"](row)) for guess, row in turns]),
        lambda turns: ",".join(row for _, row in turns),
        lambda turns: "".join(LABELS["squares"](row) for _, row in turns) or "root",
    ],
)
def test_flat_maps(load, tree, small, key):
    assert same(load(flat(tree, key)), tree, small)


def test_records_of_games(load, tree, small):
    paths = tree.paths
    turns = {answer: [{"guess": guess, "colours": row} for guess, row in tree.play(answer)] for answer in paths}
    for content in (
        list(paths.values()),
        {"start": tree.opener, "games": [{"answer": p[-1], "guesses": p} for p in sorted(paths.values(), key=len)]},
        paths,
        {"opener": tree.opener, "games": {answer.upper(): {"won": True, "tried": paths[answer]} for answer in paths}},
        {"runs": {str(n): {"mode": "total", "t": answer, "g": paths[answer][:-1]} for n, answer in enumerate(paths)}},
        "\n".join(json.dumps({"secret": answer, "turns": turns[answer]}) for answer in paths),
        [{"answer": answer, "guesses": " ".join(path)} for answer, path in paths.items()],
        "answer,score,guess1,guess2\n"
        + "".join(f"{word},{len(path)},{','.join(path)}\n" for word, path in paths.items()),
    ):
        assert load(content).paths == paths
    lost = max(paths, key=lambda answer: len(paths[answer]))
    assert wordle.verify(load(paths | {lost: paths[lost][:-1]}), small).missed == [lost]
    records = {answer: {"solved": answer != lost, "guesses": path[:-1]} for answer, path in paths.items()}
    assert wordle.verify(load(records), small).missed == [lost]


@pytest.mark.parametrize("count", [30, None])
def test_records_that_leave_out_the_opener_are_refused_for_that(load, tree, count):
    paths = dict(list(tree.paths.items())[:count])
    turns = {answer: [{"guess": guess, "colours": row} for guess, row in tree.play(answer)] for answer in paths}
    records = [{"answer": answer, "guesses": path[1:]} for answer, path in paths.items()]
    for content in (
        records,
        {"opener": tree.opener, "games": records},
        {answer: path[1:] for answer, path in paths.items()},
        [{"answer": answer, "turns": turns[answer][1:]} for answer in paths],
    ):
        with pytest.raises(wordle.WordleError, match=f"its {len(paths)} games do not start with one opener"):
            load(content)


def test_green_branches_say_which_guesses_win(load, capsys):
    data = {"guess": "climb", "YBBBY": {"guess": "batch", "GGGGG": True, "BGGGG": "zatch"}, "GBBBB": "catch"}
    assert set(load(data).paths) == {"batch", "catch"}
    assert "'B' grey, 'G' green, 'Y' yellow, which fits 3 of its 4 branches" in capsys.readouterr().err


def test_a_tree_that_marks_no_wins_says_what_its_figures_count(load, capsys, tmp_path):
    read = load({"guess": "crane", "BGBBB": {"guess": "trout"}, "YGBBB": {"guess": "trick", "BGGGG": "brick"}})
    assert (read.total, wordle.verify(read, ["trout", "trick", "brick"]).total) == (8, 7)
    assert "marks no wins" in capsys.readouterr().err
    read.save(tmp_path / "saved.json")
    for text in (
        repr(read),
        read.export("sheet"),
        read.export("html"),
        repr(wordle.load_tree(tmp_path / "saved.json")),
    ):
        assert "counting every guess that fits as an answer" in text
    assert "counting" not in repr(wordle.load_tree(CASES / "tree-module.js"))


@pytest.mark.parametrize(
    ("name", "right", "wrong", "missed"),
    [
        ("module.js", '"10000"', '"00100"', ["plumb"]),
        ("module.js", '"02222": "trick", "10000": "plumb"', '"02222": "plumb", "10000": "trick"', ["plumb", "trick"]),
        ("symbols.json", '"ghost"', '"plumb"', ["ghost"]),
        ("flat-map.json", '"brick00000": "flame"', '"brick00000": "ghost"', ["flame"]),
        ("game-records.json", '"answer": "plumb"', '"answer": "thumb"', ["plumb"]),
    ],
)
def test_a_wrong_branch_is_a_verdict(load, name, right, wrong, missed):
    text = (CASES / f"tree-{name}").read_text()
    assert wordle.verify(load(text.replace(right, wrong)), FIVE).missed == missed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"name": "hello"}, "no nested guesses"),
        ({"words": ["brick", "flame", "ghost"]}, "no nested guesses"),
        ({"00000": {"guess": "flame", "00000": "ghost"}, "02222": "trick"}, "no nested guesses"),
        (
            {"guess": "brick", "next": {"12121": "flame", "21212": "ghost", "11122": "trick"}},
            "no reading of its labels",
        ),
        (
            {"guess": "brick", "next": {"00000": "flame", "02222": "trick", "1000?": "plumb"}},
            "no reading of its labels",
        ),
        ({"guess": "brick", "next": {"BBBB": "flame", "BGGGG": "trick", "YBBBB": "plumb"}}, "no reading"),
        ({"guess": "brick", "BGGGG": "trick", "YBBBB": "plumb", "BBBBB": ["flame", {"bbbbb": "ghost"}]}, "no reading"),
        ({"guess": "brick", "next": {"00000": "flame", "02222": "trick", "10000": 17}}, "leads to no guess"),
        (
            {"guess": "brick", "02222": "trick", "00000": {"guess": "flame", "next": {"x": {"guess": "ghost"}}}},
            "labels",
        ),
        ({mode: {"guess": "brick", "02222": "trick"} for mode in ("easy", "hard")}, r"several trees \(easy, hard\)"),
        ({"00000": "flame", "02222": "trick", "00000,00000": "ghost"}, "does not give the first guess"),
        ([["brick"], ["brick", "flame"], ["brick", "trick"], ["brick", 7]], "no record of a game"),
        ({"guess": "brick", "next": {"02222": "trick", "10000": "plumb", "rest": "flame"}}, "'rest' of 'brick'"),
        ({"guess": "brick", "02222": "trick", "10000": "plumb", "default": "flame"}, "'default' of 'brick'"),
        ({"w": "brick", "02222": "trick", "10000": "plumb", "else": {"w": "flame"}}, "'else' of 'brick'"),
        ({"guess": "brick", "02222": "trick", "00000": {"guess": "flame", "next": "ghost"}}, "'next' of 'flame'"),
        ({"guess": "brick", "02222": "trick", "00000": {"guess": "flame", "then": ["ghost"]}}, "'then' of 'flame'"),
        ({"brick": {"02222": "trick", "10000": "plumb", "*": "flame"}}, "of 'brick' has no colours"),
        ({"brick02222": "trick", "brick10000": "plumb", "brick00000": "flame", "default": "ghost"}, "'default'"),
        ((CASES / "tree-module.js").read_text()[:-30], "cut short"),
        ("<html>", "drawing only"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_is_not_understood_gets_no_verdict(cli, tmp_path, content, cause):
    (tmp_path / "tree").write_text(content if isinstance(content, str) else json.dumps(content))
    status, out, message = cli("verify", tmp_path / "tree", "--answers", FIVE)
    assert (status, out) == (2, "")
    assert re.search(cause, message)
