"""From a file's bytes to its text."""

import codecs


def decoded(data: bytes, legacy: str = "cp1252") -> str:
    """UTF-16 if it has that byte-order mark, or else UTF-8, or else the `legacy` encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(legacy, errors="replace")
