"""Fuzzes the card, action, record and file readers with atheris. Only our own errors may escape.

Run it uncompiled: python tools/fuzz.py CORPUS_FOLDER examples/records -max_total_time=600
"""

import contextlib
import io
import sys

import atheris

with atheris.instrument_imports(include=["cardrules"]):
    import cardrules
    from cardrules import cards, records
    from cardrules.records._files import _as_text
    from cardrules.records._splitting import split_records

    STATES = [cardrules.new_game(name, seed=1) for name in cardrules._GAMES]


def read_every_way(data: bytes) -> None:
    """Give one input to each reader."""
    text = data[:200].decode("utf-8", "replace")
    for pack in (cards.FRENCH, cards.SPANISH):
        with contextlib.suppress(cardrules.CardRulesError):
            pack.cards(text)
    for state in STATES:
        with contextlib.suppress(cardrules.CardRulesError):
            cardrules.apply(state, text)
    if not data.startswith(b"\x1f\x8b"):
        for _, found in split_records(_as_text(io.BytesIO(data))):
            if isinstance(found, str):
                records.validate(found).to_dict()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_every_way)
    atheris.Fuzz()
