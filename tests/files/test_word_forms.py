"""A word file is read truly or refused: never misread."""

import csv
import io
import json
import random
import re
import tracemalloc
from datetime import date, timedelta
from pathlib import Path

import pytest

import wordle
from wordle.files.words import reader, tables

CASES = Path(__file__).parents[1] / "cases"
ANSWERS = wordle.word_lists().answers
FIRST = "cigar rebut sissy humph awake blush focal evade naval serve heath dwarf model karma stink"
TITLES = ["Wordle answers", "My great list", "Past words, newest first", "Top 100", "# taken from the paper", "Words"]
REMARKS = ["# these seem right", "// check again later", "", "   "]


@pytest.mark.parametrize(
    ("name", "count"),
    [("title-over-grid.txt", 15), ("spaces-then-tabs.txt", 6), ("quoted-lines.csv", 3), ("glossary.txt", 3)],
)
def test_ordinary_files_are_read_whole(name, count):
    file = wordle.read_words(CASES / f"words-{name}")
    assert (file.words, file.weights) == (tuple(FIRST.split()[:count]), {})


def test_each_example_in_the_manual_is_read(read):
    page = (CASES.parents[1] / "docs" / "word-lists.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```\w+\n(.*?)```", page.split("## The forms of a file")[1].split("\n## ")[0])
    assert [read(example).words for example in examples] == [("cigar", "rebut", "sissy")] * 6


def test_tables_side_by_side_are_refused_with_the_line_and_an_example():
    with pytest.raises(wordle.WordleError, match=r"side\.csv, line 2.*'heath'.*such as word,count"):
        wordle.read_words(CASES / "words-side-by-side.csv")


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ("cigar\nrebut\nsissy (a hard one)\nhumph\n", "line 3"),
        ("1 cigar 4 heath\n2 rebut 5 dwarf\n3 sissy 6 model\n", "line 1"),
        ("1. cigar\n2. rebut sissy\n3. humph\n4. awake\n", "line 2"),
        ("date,word\n2021-06-19,cigar\nrebut\n2021-06-21,sissy\n", "line 3"),
        ("cigar - thing to smoke\nrebut - prove wrong\nsissy - timid child\nhumph\n", "line 1"),
        ("cigar,smoke\nrebut,refute\nsissy,wimp\nhumph,bah\n", "line 1"),
        ('word,note\ncigar,"never closed\nrebut,x\nsissy,y\n', "line 2"),
        ("Every valid guess\ncigar\nrebut\nsissy\n", "line 1"),
        ("cigar 120\nrebut\nsissy\nhumph\n", "line 1"),
        ("cigar - my favourite\nrebut\nsissy\n", "line 1"),
        ('["cigar", ["rebut", "sissy"]]', "item 2"),
    ],
)
def test_a_word_that_the_form_has_no_place_for_is_refused(read, content, place):
    with pytest.raises(wordle.WordleError, match=place):
        read(content)


def test_a_phrase_is_skipped_where_it_is_plainly_one_entry(read):
    assert read("cat\napple\nplanet\nice cream\nfrog\n").words == ("apple",)
    assert read('["apple", "ice cream"]').words == wordle.read_words(["apple", "ice cream"]).words == ("apple",)


def test_words_of_many_lengths_are_no_title_or_header(read):
    assert read("cat, apple, planet\nlemon, melon, fig\n").words == ("apple", "lemon", "melon")
    with pytest.raises(wordle.WordleError, match="cannot tell whether 'onion'"):
        read("cat,apple,ox\nlemon,answer,fig\nmelon,onion,yam\n")
    assert read(", ".join(["word", *ANSWERS[:60]])).words == ANSWERS[:60]


def test_a_column_of_words_that_is_empty_is_refused(read):
    with pytest.raises(wordle.WordleError, match="no words"):
        read("word,date,count\n,2022-01-03\n,2022-01-04\n")


def test_a_list_inside_another_field_is_not_dropped(read):
    with pytest.raises(wordle.WordleError, match="several lists"):
        read('{"answers": ["cigar"], "more": {"guesses": ["rebut"]}}')


@pytest.mark.parametrize(
    "content", ["10007\n10009\n", "prime\n10007\n10009\n10037\n", "[10007, 10009]", "1+2=3\n2*4=8"]
)
def test_a_file_of_digits_points_to_the_alphabet(read, content):
    with pytest.raises(wordle.WordleError, match="--alphabet 0123456789"):
        read(content)


def test_valid_utf8_is_never_taken_for_a_code_page(read, capsys):
    import wordfreq

    words = [word for word in wordfreq.top_n_list("fr", 8000, "small") if len(word) == 5 and word.isalpha()]
    for seed in range(30):
        some = random.Random(seed).sample(words, 300)
        assert read("\r\n".join(some).upper()).words == tuple(some)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("line", ["cigar\n", "cigar,12\n"])
def test_repeated_lines_take_no_memory_of_their_own(read, line, monkeypatch):
    monkeypatch.setattr(reader, "MAX_WORDS", 50)  # so that a small file is longer than all that is kept
    monkeypatch.setattr(tables, "HEAD", 50)

    def peak(count):
        tracemalloc.start()
        file = read(line * count)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert file.words == ("cigar",)
        assert f"Skipped {count - 1:,} (repeats)" in str(file)
        return most

    assert peak(500) > 0
    assert peak(4_000) - peak(2_000) < 5 * 2_000 * len(line)


# Each writer takes words, their weights and a random generator. It gives lines, and whether they have the weights.


def one_on_each_line(words, weights, rng):
    return [word + rng.choice(["", "", " ", "  # a tough one"]) for word in words], False


def grid(words, weights, rng):
    width, quote = rng.randint(2, 12), rng.choice(["", "", '"'])
    separators = rng.sample([" ", "  ", ",", ", ", "\t", ";", " | "], rng.choice([1, 1, 2]))
    rows = [words[start : start + width] for start in range(0, len(words), width)]
    return [rng.choice(separators).join(quote + word + quote for word in row) for row in rows], False


def weighted(words, weights, rng):
    separators = rng.sample([",", ";", "\t", " ", " | ", ": "], rng.choice([1, 1, 2]))
    header = rng.choice([[], [("word", "count")], [("Word", "Frequency")], [("woord", "aantal")]])
    return [f"{word}{rng.choice(separators)}{n}" for word, n in [*header, *zip(words, weights, strict=True)]], True


def spreadsheet(words, weights, rng):
    notes = ["", "", "noun", "tough", "quite hard, I think", "see also\nother\nwords"]
    order, out = rng.sample(range(4), 4), io.StringIO()
    rows = [(rng.choice(["word", "Answer", "solution"]), "count", "note", "id")]
    rows += [(word, weights[n], rng.choice(notes), n) for n, word in enumerate(words)]
    csv.writer(out, delimiter=rng.choice(",;\t"), lineterminator="\0").writerows(
        [row[n] for n in order] for row in rows
    )
    return out.getvalue().replace("see also\nother\nwords", '"see also\nother\nwords"').replace('""', '"').split(
        "\0"
    ), True


def history(words, weights, rng):
    day = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%b %d, %Y", "%A, %B %d, %Y", "%d %B %Y"])
    number = rng.choice(["{}", "#{}", "Day {}", "{}."])
    separators = rng.sample(["\t", " ", "    ", ";", " | "], 1) if rng.random() < 0.6 else ["\t", "   "]
    first, order = date(2022, 1, 1) + timedelta(rng.randrange(400)), rng.sample(range(3), 3)
    rows = [(number.format(n + 200), f"{first + timedelta(n):{day}}", word) for n, word in enumerate(words)]
    order = order if number == "{}" else [0, *rng.sample([1, 2], 2)]
    return [rng.choice(separators).join(row[n] for n in order) for row in rows], False


def data(words, weights, rng):
    pairs = list(zip(words, weights, strict=True))
    records = [{"word": word, "count": n} for word, n in pairs]
    value = rng.choice([words, {"words": words}, dict(pairs), pairs, records, {"results": records}])
    return json.dumps(value, indent=rng.choice([None, 2])).split("\n"), value not in (words, {"words": words})


def script(words, weights, rng):
    array = json.dumps(words, indent=rng.choice([None, 2])).replace('"', rng.choice("\"'"))
    code = rng.choice(["const words = {};", "export default {}", "WORDS = {}", "let a = 1, b = new Set({});"])
    return [*code.format(array).split("\n"), rng.choice(["", 'board.add("shake");'])], False


@pytest.mark.parametrize("write", [one_on_each_line, grid, weighted, spreadsheet, history, data, script])
def test_random_files_in_every_form_are_read_exactly_or_refused(read, write):
    refused = 0
    for seed in range(150):
        rng = random.Random(seed)
        words = rng.sample([*ANSWERS[:60], "march", "guess", "total", "count", "false"], rng.randint(3, 40))
        weights = rng.sample(range(1, 100_000), len(words))
        lines, has_weights = write(list(map(rng.choice([str.lower, str.upper]), words)), weights, rng)
        if write not in (data, script):
            for _ in range(rng.randrange(3)):
                lines.insert(rng.randrange(len(lines) + 1), rng.choice(REMARKS))
            lines = rng.sample(TITLES, rng.randrange(3)) + lines
        text = rng.choice(["\n", "\r\n"]).join(lines)
        try:
            file = read(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        except wordle.WordleError:
            refused += 1
            continue
        assert file.words == tuple(words), text
        assert file.weights == (dict(zip(words, weights, strict=True)) if has_weights else {}), text
    assert refused <= 8
