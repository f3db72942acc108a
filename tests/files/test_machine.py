"""Ordinary faults of a user's machine, and what the package says that it needs."""

import ast
import errno
import gzip
import hashlib
import http.server
import os
import re
import subprocess
import sys
import threading
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from conftest import ROOT, WORDLE
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import wordle
from wordle.files import folders as machine
from wordle.files.disk import read_text, write_text
from wordle.lab import authors

linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a limit on file sizes")


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDLE_CACHE", "cache")
    Path("cache").mkdir()
    for name in ("mine.py", "helper.py", "tree.json", "a:b.txt", "words", "ck", "cache/openers-1.jsonl"):
        Path(name).write_text("kept")
    Path("link.json").symlink_to("mine.py")
    Path("twin.json").hardlink_to("tree.json")
    Path("twin.csv").hardlink_to("cache/openers-1.jsonl")


@pytest.mark.parametrize(
    "command",
    [
        "simulate mine.py:f --out mine.py",
        "tree mine.py:f:p=1.1,hard=true --out link.json",
        "tree mine.py:f --out helper.py",
        "simulate mine.py:f:table=a:b.txt --out a:b.txt",
        "simulate tree.json --out ./cache/../tree.json",
        "simulate smart:prose=true,keep=mine.py:rule --out link.json",
        "tree tree.json --out twin.json",
        "simulate entropy --targets words --out words",
        "solve --exclude words --out words",
        "solve --weights a:b.txt:count --out a:b.txt",
        "openers --checkpoint ck --out ck",
        "openers --checkpoint new --out cache/../new",
        "openers --out cache/openers-2.jsonl",
        "openers --out twin.csv",
        "review --games twin.csv --out twin.csv",
        "tree no-such-strategy --out {data}/original-answers.txt",
    ],
)
def test_out_never_replaces_an_input(cli, inputs, command):
    status, _, err = cli(*(word.format(data=ROOT / "data") for word in command.split()))
    assert status == 2
    assert "--out would overwrite" in err
    assert {path.read_text() for path in Path().rglob("*") if path.is_file()} == {"kept"}


@pytest.mark.parametrize("name", ["entropy", "paths", "bat"])
def test_out_may_share_its_name_with_a_word(cli, inputs, name):
    Path("words").write_text("bat\ncat\n")
    Path(name).write_text("old")
    assert cli("tree", "entropy:opener=bat", "--answers", "words", "--format", "paths", "--out", name)[0] == 0
    assert Path(name).read_text() == "bat\nbat,cat\n"


def test_without_a_cache_folder_a_sweep_runs_and_says_so(cli, inputs, monkeypatch):
    monkeypatch.setenv("WORDLE_CACHE", "ck/under-a-file")
    Path("words").write_text("bat\ncat\n")
    status, out, err = cli("openers", "--answers", "words")
    assert status == 0
    assert "exact" in out
    assert err.count("nothing is kept for the next run") == 1


def test_a_folder_that_windows_denies_is_tried_once(inputs, cli, monkeypatch):
    """There `os.access` calls every folder writable, and `tempfile` takes each refusal for a name in use."""

    def deny(path, *arguments, real=os.open, **options):
        if Path(path).absolute().is_relative_to(Path.cwd() / "cache"):
            tries.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, *arguments, **options)

    tries = []
    monkeypatch.setattr(os, "open", deny)
    monkeypatch.setattr("tempfile.TemporaryFile", None)
    assert machine.cache_folder() == machine.scratch_folder()
    assert len(tries) == 1
    for command in (["simulate", "smart", "--out", "cache/new.json"], ["reproduce", "--out", "cache"]):
        status, _, err = cli(*command)
        assert status == 2
        assert "is not a folder that can be written to" in err


@linux
@pytest.mark.slow
@pytest.mark.parametrize("command", [["--version"], ["words", str(ROOT / "data" / "nyt-guesses.txt")]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_standard_output_gives_one_message(command, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*WORDLE, *command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "wordle: Cannot write standard output: No space left on device.\n")


@linux
@pytest.mark.slow
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_notes_that_cannot_be_written_cost_no_work(inputs, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    Path("words").write_text("bat\ncat\nc4t\n")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*WORDLE, "words", "words"], stdout=subprocess.PIPE, stderr=full, text=True)
    assert (done.returncode, done.stdout) == (0, "bat\ncat\n")


def test_a_failed_write_leaves_the_old_file_and_no_draft(inputs, monkeypatch):
    def fill(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    before = sorted(Path().iterdir())
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(wordle.WordleError, match="Cannot write ck: No space"):
        write_text("ck", "new")
    assert sorted(Path().iterdir()) == before
    assert Path("ck").read_text() == "kept"


def test_compressed_text_counts_by_its_unpacked_size(inputs):
    write_text("a.gz", "é" * 600_000)
    assert gzip.decompress(Path("a.gz").read_bytes()).decode() == read_text("a.gz", 2) == "é" * 600_000
    Path("cut.gz").write_bytes(Path("a.gz").read_bytes()[:50])
    for name, cause in [("a.gz", "larger than the limit"), ("cut.gz", "cut short"), ("a\0", "no file can")]:
        with pytest.raises(wordle.WordleError, match=cause):
            read_text(name, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "text", "encoding", "expected"),
    [
        ("review --share - bär bör", "Wordle 5 2/6\r\n🟩⬛🟩\r\n🟩🟩🟩", "utf-16", "puzzle 5"),
        ("play --answer bör", "bör\n", "utf-8-sig", "You won in 1"),
    ],
)
def test_piped_input_is_not_read_in_the_system_s_code_page(inputs, command, text, encoding, expected):
    Path("words").write_text("bär\nbör\n", encoding="utf-8")
    arguments, windows = [*WORDLE, *command.split(), "--answers", "words"], os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(arguments, input=text.encode(encoding), capture_output=True, env=windows)
    assert expected in done.stdout.decode(), done.stderr


@pytest.fixture
def replies(inputs, monkeypatch):
    """The statuses that a loopback server will answer with, in turn. Each file is the same small one."""
    statuses, content = [], b"crane\ntiger\n"

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(statuses.pop(0))
            self.end_headers()
            self.wfile.write(content)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(authors, "BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(authors, "FILES", dict.fromkeys(authors.FILES, ("a", hashlib.sha256(content).hexdigest())))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)
        yield statuses
        server.shutdown()


def test_a_download_is_tried_again(replies):
    replies += [503, 503, 503, 503, 200, 200]
    with pytest.raises(wordle.WordleError, match=r"Cannot download .*HTTP 503"):
        wordle.authors_inputs()
    assert wordle.authors_inputs().hunt_targets == ("crane", "tiger")
    assert not replies


def test_a_fault_of_the_cache_is_not_blamed_on_the_network(replies):
    Path("cache/authors").write_text("a file where the folder should be")
    with pytest.raises(wordle.WordleError, match=r"Cannot write .*authors"):
        wordle.authors_inputs()


PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]


def test_all_that_the_package_imports_is_declared():
    declared = {need.name for need in [*NEEDED, *map(Requirement, PROJECT["optional-dependencies"]["dask"])]}
    nodes = [node for path in (ROOT / "wordle").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    standard = {*sys.stdlib_module_names, "annotationlib"}  # which is new in Python 3.14
    imported, homes = {name.split(".")[0] for name in names} - standard - {"wordle"}, packages_distributions()
    assert {name for name in imported if not declared & set(map(canonicalize_name, homes.get(name, [name])))} == set()


def test_conda_is_asked_for_the_same_versions():
    found = re.findall(r"^  - ([\w-]+?)(?:-base|-core|-python)?([<>].*)$", (ROOT / "environment.yml").read_text(), re.M)
    conda = {canonicalize_name(name): Requirement(name + versions).specifier for name, versions in found}
    assert conda == {need.name: need.specifier for need in NEEDED if not need.marker}
    assert "7.1.0" not in conda["ipykernel"]


def test_binder_is_given_one_supported_python():
    (version,) = re.findall(r"^  - python=(3\.\d+)\s", (ROOT / "environment.yml").read_text(), re.M)
    assert version in Requirement("python" + PROJECT["requires-python"]).specifier


def test_installing_on_colab_upgrades_none_of_its_pins():
    pins = {
        "ipykernel": "6.17.1",
        "ipython": "7.34.0",
        "ipywidgets": "7.7.1",
        "jupyter-client": "7.4.9",
        "traitlets": "5.7.1",
    }
    assert [str(need) for need in NEEDED if need.name in pins and pins[need.name] not in need.specifier] == []


@pytest.mark.parametrize(
    ("system", "chip"), [("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64"), ("linux", "x86_64")]
)
def test_the_pins_meet_the_requirements_on_each_system(system, chip):
    def applies(need):
        return not need.marker or need.marker.evaluate({"sys_platform": system, "platform_machine": chip})

    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    pins = {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines) if applies(pin)}
    assert [str(need) for need in NEEDED if applies(need) and pins[need.name] not in need.specifier] == []
    assert pins["numba"].startswith("0.62.") == ((system, chip) == ("darwin", "x86_64"))
