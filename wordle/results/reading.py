"""Read a saved result."""

import numpy as np

from ..errors import WordleError
from ..system.files import PathLike, check_stamp, parse_json, read_text
from .result import Result


def load_result(path: PathLike) -> Result:
    record = parse_json(read_text(path, megabytes=500), path)
    check_stamp(record, "result", path)
    try:
        turns = np.array(record["guesses"])
        result = Result(record["targets"], turns.astype(np.int32), record["exact"] is True, record["provenance"])
        if turns.dtype.kind != "i" or turns.ndim != 2 or len(turns) != len(result.targets) or turns.min() < 1:
            raise ValueError("its games do not match its targets")
        repr(result)  # reads every field of the provenance that is relied on
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise WordleError(f"{path} is a damaged result: {cause}.") from None
    return result
