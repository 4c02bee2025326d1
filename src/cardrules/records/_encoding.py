"""Turns the bytes of records into text."""

import json

from cardrules.records._faults import bad_encoding


def codec_of(head: bytes) -> tuple[str, str]:
    """Return the encoding of JSON that begins with *head*, and what to do with bad bytes.

    They are left as lone surrogates, so that only the record that they are in fails.
    """
    encoding = json.detect_encoding(head)
    return encoding, "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"


def decode_bytes(data: bytes | bytearray) -> str:
    """Return a record's bytes as text."""
    try:
        return data.decode(*codec_of(bytes(data[:4])))
    except UnicodeDecodeError:
        raise bad_encoding() from None
