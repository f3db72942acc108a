import itertools
import json
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import wordle
from wordle import commonness
from wordle.files.words import reader

CASES = Path(__file__).parents[1] / "cases"
WORDS = ("cigar", "rebut", "sissy")
WEIGHTS = {"cigar": 1200.5, "rebut": 0.25, "sissy": 3}


@pytest.mark.parametrize(
    "content",
    [
        "cigar\nrebut\nsissy",
        "\ufeffCIGAR\r\n\r\n Rebut \rsissy\t\n",
        "# three words\ncigar\nrebut\nsissy\ncigar\n",
        "cigar  # first\nrebut\nsissy\n",
        "words\ncigar\nrebut\nsissy\n",
        "My great list\nword\ncigar\nrebut\nsissy\n",
        "cigar rebut sissy",
        "cigar,rebut\nsissy",
        "cigar rebut\nsissy\n",
        '"cigar", "rebut", "sissy"',
        '"cigar",\n"rebut",\n"sissy"\n',
        '["cigar","rebut","sissy"]',
        "['cigar', 'rebut', 'sissy',]",
        'import other from "other";\nconst words = [\n  "cigar", // first\n  "rebut", "sissy"\n];\nexport {words}',
        'WORDS = ("cigar", "rebut", "sissy")',
        '{"words": ["cigar", "rebut", "sissy"], "count": 3}',
        '{"2021-06-19": "cigar", "2021-06-20": "rebut", "2021-06-21": "sissy"}',
        json.dumps({"results": [{"date": "2021-06-19", "editor": "tracy", "word": word} for word in WORDS]}),
        "\n".join(json.dumps({"id": 1, "solution": word}) for word in WORDS),
        "date,word\n2021-06-19,cigar\n2021-06-20,rebut\n2021-06-21,sissy\n",
        '{"cigar": 0, "rebut": 1, "sissy": 2}',
        '{"cigar": 0, "rebut": 1, "sissy": 2, "n/a": null}',
        '[["cigar", 812], ["rebut", 811], ["sissy", 810]]',
        "(source: the paper)\ncigar\nrebut\nsissy\n",
        "1. cigar\n2. rebut\n3. sissy\n",
        ",word\n0,cigar\n1,rebut\n2,sissy\n",
        "cigar\nrebut\nsissy\n".encode("utf-16"),
    ],
)
def test_forms_of_a_plain_list(read, content):
    file = read(content)
    assert (file.words, file.weights) == (WORDS, {})


@pytest.mark.parametrize(
    "content",
    [
        "word,count\ncigar,1200.5\nrebut,0.25\nsissy,3\n",
        "CIGAR\t1200,5\nREBUT\t0,25\nSISSY\t3\n",
        "cigar 1200,5\nrebut 0,25\nsissy 3\n",
        "Words by use\n\nword;count\ncigar;1.200,5\nrebut;0,25\nsissy;3\n;\n",
        'rank,count,word\n1,"1,200.5",cigar\n2,2.5e-1,rebut\n3,3,sissy\n',
        "mot;poids\ncigar;1 200,5\nrebut;0,25\nsissy;3\n",
        "cigar,1200\nrebut,0.25\nsissy,3\nCigar,0.5\n",
        "Counts\nexported today\n\ncigar\t1200.5\nrebut\t0.25\nsissy\t3\nTotal\t1203.75\n",
        "Values\t\n\t\ncigar\t1200.5\nrebut\t0.25\nsissy\t3\n",
        "words,2023\ncigar,1200.5\nrebut,0.25\nsissy,3\n",
        json.dumps(WEIGHTS),
        json.dumps({word: {"kind": "nouns", "count": weight} for word, weight in WEIGHTS.items()}),
        f"USES = {WEIGHTS}\nSIDES = ['right', 'wrong']",
        f"// by use\n```json\n{json.dumps(WEIGHTS)}\n```",
        json.dumps(list(WEIGHTS.items())),
        json.dumps([{"word": word, "frequency": weight} for word, weight in WEIGHTS.items()]),
    ],
)
def test_forms_of_a_weighted_list(read, content):
    file = read(content)
    assert (file.words, file.weights) == (WORDS, WEIGHTS)


def test_a_number_that_can_be_read_two_ways_is_refused_unless_the_file_or_the_language_settles_it(read):
    points = CASES / "words-points-for-thousands.csv"
    for language in (None, "qqq"):
        with pytest.raises(wordle.WordleError, match=r"1\.250 can be read two ways.* 1\.25,.* 1250"):
            wordle.read_words(points, language=language)
    for language in ("de", "deu", "pt-BR"):
        assert list(wordle.read_words(points, language=language).weights.values()) == [1250, 900, 12400]
    for language in ("en", "de_CH"):
        assert list(wordle.read_words(points, language=language).weights.values()) == [1.25, 900, 12.4]
    assert wordle.read_words(f"{points}:none").words == WORDS
    assert read("cigar;1,234\nrebut;7\n", language="en").weights == {"cigar": 1234, "rebut": 7}
    assert read("cigar;1.234.567\nrebut;7\n").weights == {"cigar": 1234567, "rebut": 7}
    assert read("cigar;1.250\nrebut;0.5\n", language="de").weights == {"cigar": 1.25, "rebut": 0.5}
    frame = pd.DataFrame({"word": ["cigar"], "count": [1.125]})
    assert wordle.read_words(frame, language="de").weights == {"cigar": 1.125}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((CASES / "words-ragged-rows.csv").read_text(), "line 1: it has more numbers than other rows"),
        ("cigar 1 200\nrebut 50\nsissy 440\n", "line 1: it has more numbers"),
        ("cigar,1,200\nrebut,2,500\nsissy,3,100\nawake,4,000\n", "or be part of one"),
        ("cigar,0,25\nrebut,0,5\nsissy,0,125\n", "or be part of one"),
        ("cigar,1,200\nrebut,50,\nsissy,440,\n", "line 1: a comma may separate"),
        ("word,count,note\ncigar,1,200\nrebut,50,\nsissy,440,ok\n", "line 2: a comma may separate"),
        ("word,count\ncigar,1,200\nrebut,50\n", "line 2: it has more cells than the header"),
        ("word,count,note\ncigar,1,200,\nrebut,50,\n", "line 2: it has more cells than the header"),
        ((CASES / "words-pairs-on-one-line.txt").read_text(), "cannot tell whether 'rebut'"),
        ("cigar: 120, rebut: 5\nsissy: 44, model: 999\nhumph: 7, awake: 31\n", "cannot tell whether 'rebut'"),
    ],
)
def test_no_word_or_digit_is_dropped_on_a_guess(read, content, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        read(content)


def test_times_are_no_weights():
    file = wordle.read_words(CASES / "words-unix-times.txt")
    assert (file.words, file.weights) == (("crane", "tiger", "watch", "pivot"), {})


def test_a_table_of_counts_has_no_proper_nouns():
    counts = CASES / "words-turkish-counts.txt"
    file = wordle.read_words(counts, language="tr", length=5)
    assert file.weights == {"insan": 90, "ifade": 20, "benim": 50, "şimdi": 40}
    assert wordle.read_words(f"{counts}:none", language="tr", length=5).words == file.words


def test_python_sources():
    for source in (list(WORDS), iter(WORDS), set(WORDS), pd.Series(WORDS), [" CIGAR", "rebut", None, "sissy"]):
        assert wordle.read_words(source).words == WORDS
    for source in (WEIGHTS, pd.Series(WEIGHTS), pd.DataFrame(WEIGHTS.items(), columns=["word", "count"])):
        assert wordle.read_words(source).weights == WEIGHTS


def test_alphabets_and_encodings(read):
    clean = "größe\npöytä\n"
    for content in (clean.encode("latin-1"), unicodedata.normalize("NFD", clean), "GRÖẞE\nPÖYTÄ"):
        assert read(content).words == ("größe", "pöytä")
    assert read("ABADİ\nABACI", language="tr").words == ("abadi", "abacı")
    assert read("КОШКА\nмышка".encode("cp1251"), language="ru").words == ("кошка", "мышка")


def test_what_is_skipped_is_counted_and_shown(read):
    file = read("Paris\nParis's\nNASA\ncat\ncat's\ncigar\nplanet\nrebut\nx-ray\nsissy\n")
    assert file.words == WORDS
    counts = {reason: len(entries) for reason, entries in file.skipped.items()}
    assert counts == {"proper nouns": 1, "possessives": 2, "of another length": 3, "not only letters": 1}
    assert "'x-ray' at line 9" in str(file)
    assert read("cat\ncigar\nplanet\n", length=6).words == ("planet",)


def test_targets_keep_their_repeats(read, tmp_path):
    read(json.dumps({"results": [{"word": word} for word in ["cigar", "rebut", "cigar"]]}))
    assert wordle.simulate("random", targets=tmp_path / "words.txt").targets == ("cigar", "rebut", "cigar")


def test_an_edited_file_gives_fresh_results(read, tmp_path):
    for words in (WORDS, WORDS[:2]):
        read("\n".join(words))
        assert wordle.simulate("entropy", tmp_path / "words.txt").targets == words


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (" \n", {}, "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, "binary"),
        (b"PK\x03\x04", {}, "spreadsheet"),
        ("<!DOCTYPE html><p>cigar", {}, "HTML"),
        ("123\n456", {}, "no words"),
        ("cigar", {"length": 6}, "no word of 6 letters"),
        ("cat\nplanet", {}, "several lengths"),
        ("strawberries", {}, "from 2 to 10"),
        ('["cigar", "rebut", "sis', {}, "truncated"),
        ('const words = ["cigar", "rebut", "sis', {}, "cut short"),
        ("[" * 100_000, {}, "nested too deeply"),
        ('{"answers": ["cigar"], "guesses": ["rebut"]}', {}, "several lists"),
        ('{"words": {"0": "cigar", "1": "rebut"}, "count": {"0": 7, "1": 2}}', {}, "which field is the word"),
        ("word,count\ncigar,12\nrebut,many\n", {}, "line 3.*'many'"),
        ("cigar,n/a\nrebut,2\nsissy,3\n", {}, "line 1.*'n/a'"),
        ("word,count\n", {}, "a header but no words"),
        ('{"cigar": NaN, "rebut": 2}', {}, "key 1.*nan"),
        ("cigar,12\nrebut,-1\n", {}, "line 2.*zero or more"),
        ("cigar;1,5\nrebut;2.5\n", {}, "decimal marks"),
        ("cigar,12,7\nrebut,3,9\n", {}, "several columns"),
        pytest.param("cigar\n" * 4_000_000, {}, "limit of 20 MB", id="huge"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_the_cause(read, content, options, cause):
    with pytest.raises(wordle.WordleError, match=rf"words\.txt.*{cause}"):
        read(content, **options)


def test_bad_lists(read, tmp_path):
    read("cigar\nzzzzz")
    with pytest.raises(wordle.WordleError, match=r"words\.txt.*does not allow: zzzzz"):
        wordle.simulate("random", targets=tmp_path / "words.txt")
    with pytest.raises(wordle.WordleError, match="gives no weight"):
        wordle.word_lists(weights=tmp_path / "words.txt")
    with pytest.raises(wordle.WordleError, match="Did you mean 'original'"):
        wordle.word_lists("orignal")
    with pytest.raises(wordle.WordleError, match="over the limit of 100,000"):
        wordle.word_lists([a + b for a in wordle.word_lists().answers[:320] for b in wordle.word_lists().answers[:320]])


@pytest.mark.parametrize(
    ("name", "count", "reported"),
    [
        ("wordlists/answers_array.json", 2309, ""),
        ("wordlists/comment_header.txt", 2315, "line 1"),
        ("wordlists/header_words_crlf.csv", 2310, "'words' at line 1"),
        ("wordlists/junk_lines.txt", 12971, "'shave\"' at line 2315, '],Ta=[' at line 2316"),
        ("authors/testing-wordles.txt", 500, ""),
    ],
)
def test_real_files(shared, name, count, reported):
    file = wordle.read_words(shared / name)
    assert len(file.words) == count
    assert reported in str(file)


def test_excluded_words_leave_the_answers_and_stay_guesses(read, tmp_path, cli):
    read("cigar\nrebut\nzzzzz")
    whole, lists = wordle.word_lists(), wordle.word_lists(exclude=tmp_path / "words.txt")
    assert set(whole.answers) - set(lists.answers) == {"cigar", "rebut"}
    assert lists.guesses == whole.guesses
    assert lists.name == "original without 2 excluded answers"
    assert wordle.word_lists(exclude=[]) is whole
    assert len(wordle.word_lists("all", exclude="nyt").answers) == 14855 - 2309
    lists = wordle.word_lists(WEIGHTS, exclude=["CIGAR"])
    assert (lists.answers, lists.guesses, lists.weights) == (WORDS[1:], WORDS, WEIGHTS)
    status, _, message = cli("solve", "--answers", tmp_path / "words.txt", "--exclude", tmp_path / "words.txt")
    assert status == 2
    assert "leaves none of the 3 answers" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("word,weight\ncigar,2\nrebut,-1\n", "line 3.*zero or more"),
        ("word,weight\ncigar,2\nrebut,often\n", "line 3.*'often'"),
        ("cigar,often\nrebut,seldom\n", "gives no weight"),
        ("cigar,often\nrebut,2\nsissy,3\n", "line 1.*'often'"),
        ("word,weight\ncigar,\nrebut,\n", "gives no weight"),
        ("cigar,0\nrebut,0\n", "no weight above zero"),
    ],
)
def test_bad_weights_get_one_message(tmp_path, capsys, content, cause):
    (tmp_path / "weights").write_text(content)
    with pytest.raises(wordle.WordleError, match=cause):
        wordle.word_lists(WORDS, weights=tmp_path / "weights")
    assert capsys.readouterr().err == ""


def test_zero_is_a_weight_and_answers_without_one_are_named(capsys):
    assert wordle.word_lists(WORDS, weights={"cigar": 0, "rebut": 2}).weights == {"cigar": 0, "rebut": 2}
    assert "1 without a weight: sissy" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "weights", "said"),
    [
        ("puzzle-numbers.csv", [], "'game no.' is not taken for weights"),
        ("in-a-program.js", [], "elsewhere in the script): 'right'"),
        ("hash-numbers.txt", [], ""),
        ("date-day.txt", [], "counts up or down by one"),
        ("count-and-share.tsv", [400, 250, 200, 100, 50], "Weights are from column 2, which agrees with column 3"),
        ("spread.js", [], "...common was not followed"),
    ],
)
def test_the_small_cases(cli, name, weights, said):
    status, out, notes = cli("words", CASES / f"words-{name}", "--with-weights")
    lines = itertools.zip_longest((CASES / "five.txt").read_text().split(), weights)
    assert (status, out) == (0, "".join(f"{word}\t{weight}\n" if weight else f"{word}\n" for word, weight in lines))
    assert said in notes


@pytest.mark.parametrize(
    "line",
    [
        "{word},{down}",
        "{word}\t{shuffled}",
        "{gaps} {word}",
        "#{down} {word}",
        "# {n}: {word}",
        "Wordle {big:,} - {word}",
        "{word} (#{n})",
        "{date:%A, %B} {date.day}, {date.year} Day {n} {word}",
        "{date.day} {date:%B %Y}: {word}",
        "{date:%b %d} {n} {word}",
        "{date:%Y%m%d};{word}",
        "{date:%d/%m/%Y},{word},{score}",
        "{date.year},{date.month},{date.day},{word}",
        "| {n} | {word} | 5 |",
        "{word},{flag}",
    ],
)
def test_a_history_of_answers_has_no_weights(read, line):
    words, rows = ("march", *wordle.word_lists().answers[:39]), []
    for n, (word, date) in enumerate(zip(words, pd.date_range("2022-12-20", periods=40), strict=True)):
        numbers = {"n": n, "down": 90 - n, "shuffled": n * 7 % 40, "gaps": n * n, "big": 990 + n, "score": n * n % 7}
        rows.append(line.format(word=word.upper(), date=date, flag=n % 3 == 0, **numbers))
    file = read("\n".join(rows))
    assert (file.words, file.weights) == (words, {})


@pytest.mark.parametrize(
    "script",
    [
        'const a = ["cigar", "rebut"];\nconst b = ["sissy"];\nel.classList.add("shake", "error");',
        'f=function(){return["right","wrong"]};var u="http://a.b/#c",L=["cigar","rebut","sissy"];g["token"]=1',
        '// const old = ["aaaaa", "bbbbb", "ccccc", "ddddd"];\nlet w = ["cigar", /* "zzzzz", */ "rebut", "sissy"];',
        'WORDS = [*COMMON, "cigar",  # it\'s first\n "rebut", "siss\\u0079"]',
        'WORDS = "cigar rebut sissy".split()',
        'const words = "cigar\\nrebut\\nsissy".trim().split("\\n");',
        'const hello = "please enter your next guess", words = `\ncigar\nrebut\nsissy\ncigar\nrebut\n`;',
        'static String[] words = {"cigar", "rebut", "sissy"};',
        'val words = listOf("cigar", "rebut", "sissy")',
        'const modes = [{}];\nconst a = ["cigar"];\nconst b = [\n' + " " * 50 + '"rebut", "sissy"];',
        'const by = {c: ["cigar"], r: ["rebut"], s: ["sissy"]};',
        "export default [{word: 'cigar', tags: ['nouns']}, {word: 'rebut', tags: []}, {word: 'sissy', tags: []}];",
    ],
)
def test_only_the_lists_in_a_script_are_words(read, script):
    assert read(script).words == WORDS


def test_a_column_can_be_chosen(read, tmp_path):
    def weights(column):
        return list(wordle.word_lists(WORDS, weights=f"{tmp_path / 'words.txt'}{column}").weights.values())

    (tmp_path / "words.txt").write_text("word,books,Web\ncigar,12,7\nrebut,3,9\nsissy,5,0\n")
    assert weights(":web") == weights(":3") == [7, 9, 0]
    assert weights(":books") == [12, 3, 5]
    assert wordle.word_lists(f"{tmp_path}/words.txt:none").answers == WORDS
    for column, cause in (("", "several columns.*'books', 'Web'"), (":book", "Did you mean 'books'"), (":1", "number")):
        with pytest.raises(wordle.WordleError, match=cause):
            weights(column)
    read(json.dumps([{"word": word, "count": 1, "uses": weight} for word, weight in WEIGHTS.items()]))
    assert weights(":uses") == list(WEIGHTS.values())
    assert read("cigar 3\nrebut 2\nsissy 1").weights == {}
    assert weights("") == [3, 2, 1]
    read("cigar\nrebut")
    with pytest.raises(wordle.WordleError, match="no columns"):
        weights(":2")


@pytest.mark.parametrize(
    "write",
    ["\n".join, ",".join, json.dumps, lambda words: f"let w = {words}", lambda words: ";1\n".join(words).upper()],
)
def test_too_many_words_are_refused_before_the_layout_is_read(tmp_path, monkeypatch, write):
    words = list(map("".join, itertools.product("abcdefghijéя", repeat=5)))[:170_000]
    (tmp_path / "big").write_text(write(words), encoding="utf-8")
    monkeypatch.delattr(reader, "_laid_out")
    with pytest.raises(wordle.WordleError, match=r"big has too many words.*limit of 100,000"):
        wordle.word_lists(tmp_path / "big")


@pytest.mark.parametrize(
    ("language", "word"),
    [("ro", "ţară"), ("sr", "кућа"), ("bs", "kuća"), ("tl", "bahay"), ("nn", "huset"), ("tur", "ışık"), ("HE", "שָׁלוֹם")],
)
def test_frequencies_are_wordfreqs_own(language, word):
    import wordfreq

    expected = wordfreq.zipf_frequency(word, language, "small")
    assert commonness.zipf([word], language)[0] == pytest.approx(expected, abs=0.011)
    assert expected > 4


def test_traditional_chinese_is_looked_up_as_simplified():
    assert commonness.zipf(["中國", "中国"], "zh") == pytest.approx([6.44, 6.44], abs=0.011)


def test_language_codes(read):
    assert commonness.clues(["boats"], "eng")["plural"] == 1
    assert read("ABACI", language="tur").words == ("abacı",)
    for language in ("cy", "eu", "xx", "qqq"):  # wordfreq would answer in English, Spanish, or not at all
        with pytest.raises(wordle.WordleError, match="no frequencies"):
            commonness.zipf(["hello"], language)


def test_threads_share_one_table_of_frequencies():
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(commonness.frequencies, ["vi"] * 4))
    assert all(table is tables[0] for table in tables)


def test_a_spreadsheets_error_is_no_comment(read):
    found = read("rank,word,count\n1,cigar,12\n#N/A,rebut,7\n#REF!,sissy,44\n", "words.csv")
    assert found.weights == {"cigar": 12, "rebut": 7, "sissy": 44}
