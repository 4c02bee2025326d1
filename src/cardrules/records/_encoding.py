"""Finds the encoding of a file of records."""

import codecs

ERRORS = "cardrules.mark"
"""An error handler that leaves a lone surrogate, so that only the record it is in fails."""

codecs.register_error(ERRORS, lambda error: ("\udcff", getattr(error, "end", 0)))


def encoding_of(head: bytes) -> str:
    """Return the encoding of text that begins with these four bytes and, in JSON, ASCII."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(head) >= 2 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"


def decode_bytes(data: bytes) -> str:
    """Return a record's bytes as text."""
    return data.decode(encoding_of(data[:4]), ERRORS)
