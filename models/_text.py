"""Opens the file that `--file` names, for the models that read it themselves."""

import codecs
import json
import sys
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

from queenslab import InputError

MAX_BYTES = 20_000_000


def text_of(file: str) -> str:
    """The file's text, however it was saved. `-` is standard input."""
    try:
        if file == "-":
            data = _piped(sys.stdin)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {file}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{file} is larger than the limit of {MAX_BYTES:,} bytes")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    text = text.replace("\ufeff", "").replace("\u200b", "").replace("\x1a", "")
    if "\0" in text:
        raise InputError(f"{file} is not a text file; save it as plain text, in UTF-8")
    return unicodedata.normalize("NFKC", text)


def json_in(text: str, file: str) -> Any:
    """The object or the list that the text is; None if it does not set out to be JSON."""
    if text.lstrip()[:1] not in ("{", "["):
        return None
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{file} has lists that are nested too deeply") from None
    except ValueError as error:
        if not text.lstrip().startswith("{"):
            return None
        raise InputError(f"{file} is not valid JSON: {error}") from None


def error_at(file: str, line: int, problem: str) -> InputError:
    return InputError(f"{file}, line {line}: {problem}")


@lru_cache(maxsize=1)
def _piped(stream: TextIO) -> bytes:
    """A pipe can be read only once, and a model may be built several times."""
    return stream.buffer.read(MAX_BYTES + 1)
