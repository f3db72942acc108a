"""Which code is running. A version's number does not tell, since users are invited to edit the package."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def package_checksum() -> str:
    """A checksum of the package's modules. Line endings do not count."""
    package = Path(__file__).parents[1]
    names = sorted(path.relative_to(package).with_suffix("").parts for path in package.rglob("*.py"))
    checksum = hashlib.sha256()
    for parts in names:
        if all(part.isidentifier() for part in parts):  # an editor's backup is no module
            source = package.joinpath(*parts).with_suffix(".py").read_bytes()
            checksum.update(source.replace(b"\r\n", b"\n"))
    return checksum.hexdigest()
