"""The two small files of the authors' that are not shipped. Nothing else uses the network."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import pooch

from ..errors import WordleError
from ..system.files import PathLike, cache_folder
from .lists import WordLists, word_lists
from .reader import read_words

FOLDER_VARIABLE = "WORDLE_AUTHORS"
BASE_URL = "https://raw.githubusercontent.com"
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
    hunt_targets: tuple[str, ...]
    fontenot_words: WordLists  # the original lists, with the answers in his order
    folder: Path


def authors_inputs(folder: PathLike | None = None) -> AuthorsInputs:
    """Hunt's 500 targets and Fontenot's word order, from a folder or else downloaded once and cached."""
    paths = [_download(name) if folder is None else _local(Path(folder).expanduser() / name) for name in FILES]
    targets, order = (read_words(path, keep_repeats=True).words for path in paths)
    return AuthorsInputs(targets, WordLists("original", order, word_lists().guesses), paths[0].parent.resolve())


def _local(path: Path) -> Path:
    if not path.is_file():
        raise WordleError(f"{path} is missing. The authors' folder must hold {' and '.join(FILES)}.")
    if hashlib.sha256(path.read_bytes()).hexdigest() != FILES[path.name][1]:
        raise WordleError(f"{path} is not the author's file: its SHA-256 should be {FILES[path.name][1]}.")
    return path


def _download(name: str) -> Path:
    place, digest = FILES[name]
    url = f"{BASE_URL}/{place}/{name}"
    try:
        return Path(pooch.retrieve(url, f"sha256:{digest}", name, cache_folder() / "authors"))
    except ValueError:
        raise WordleError(f"{url} is not the author's file: its SHA-256 should be {digest}.") from None
    except OSError as error:
        raise WordleError(
            f"Cannot download {url} ({type(error).__name__}). Save the files in a folder and pass --authors FOLDER."
        ) from None
