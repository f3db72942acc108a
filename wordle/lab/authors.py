"""The two small files of the authors' that are not shipped. Nothing else uses the network."""

import os
from pathlib import Path
from typing import NamedTuple

import pooch
import requests

from ..errors import WordleError
from ..files.disk import PathLike, digest, writing
from ..files.folders import cache_folder, cache_place, expanded
from ..files.words.reader import read_words
from ..wordlists import WordLists, word_lists

FOLDER_VARIABLE = "WORDLE_AUTHORS"
BASE_URL = "https://raw.githubusercontent.com"
RETRIES = 2
# Where each file is, and its SHA-256.
FILES = {
    "testing-wordles.txt": (
        "Liam-Hunt/wordle-solving-algorithm/1c8ae5b825a82711684cc4d5e86db6503ce5479f/AlgorithmTester",
        "88a588bef8090790ed55b7d41b3c1ddc5bdd950265ead1d86311e3a56c3f0dcd",
    ),
    "words.txt": (
        "afontenot/wordle-solver/65a00e1acadbdf74ad429afa02866f4700b7738a",
        "3a185cbda0d81285d2304eec05aec963af42edb3f4afeb6296c32a41e73a5dd3",
    ),
}


class AuthorsInputs(NamedTuple):
    """What `authors_inputs` read from the authors' `folder`."""

    hunt_targets: tuple[str, ...]  # the words that Hunt played against
    fontenot_words: WordLists  # the original lists, with the answers in his order
    folder: Path


def authors_inputs(folder: PathLike | None = None) -> AuthorsInputs:
    """Hunt's 500 targets and Fontenot's word order, from a `folder` or else downloaded once and cached.

    The folder must hold their two files, unchanged:

    >>> authors_inputs("empty")
    Traceback (most recent call last):
    wordle.errors.WordleError: ... The authors' folder must hold testing-wordles.txt and words.txt.
    """
    paths = [_download(name) if folder is None else _local(expanded(folder) / name) for name in FILES]
    targets, order = (read_words(path, keep_repeats=True).words for path in paths)
    return AuthorsInputs(targets, WordLists("original", order, word_lists().guesses), paths[0].parent.resolve())


def _local(path: Path) -> Path:
    if not path.is_file():
        raise WordleError(f"{path} is missing. The authors' folder must hold {' and '.join(FILES)}.")
    if digest(path) != FILES[path.name][1]:
        raise WordleError(f"{path} is not the author's file: its SHA-256 should be {FILES[path.name][1]}.")
    return path


def _download(name: str) -> Path:
    place, expected = FILES[name]
    kept = cache_place() / "authors" / name
    if os.access(kept, os.R_OK) and digest(kept) == expected:  # so a cache that is read-only still serves
        return kept
    folder = cache_folder() / "authors"
    store = pooch.create(folder, f"{BASE_URL}/{place}/", registry={name: f"sha256:{expected}"}, retry_if_failed=RETRIES)
    url = store.get_url(name)
    with writing(folder / name):
        try:
            return Path(store.fetch(name))
        except requests.RequestException as error:  # a kind of OSError, so it must be told from the cache's first
            cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
            advice = "Save the files in a folder and pass --authors FOLDER."
            raise WordleError(f"Cannot download {url} ({cause}). {advice}") from None
        except ValueError:
            raise WordleError(f"{url} is not the author's file: its SHA-256 should be {expected}.") from None
