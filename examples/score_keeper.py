"""Keeps the score of Sâm lốc or Phỏm for people who play with real cards.

    python examples/score_keeper.py samloc Lan Minh An --preset common

After each deal, type the cards left in each hand, with commas between the hands. A number will do:
in Sâm lốc, how many cards if none rots, and in Phỏm, what they count. After a semicolon, add any
keywords of the game's settle, with seats counted from 0. It prints the bill and the totals.

    0, 2S 2H 4D, 10; chops=[[1, 0]]
    12, 7, 30; mom=[2]; eats=[1]
"""

import argparse
import ast
import sys
from typing import Any

from cardrules import CardRulesError, phom, samloc

GAMES = {"samloc": samloc, "phom": phom}


def read_deal(line: str) -> tuple[list[int | str], dict[str, Any]]:
    """Return the hands and the further facts in one line."""
    hands, *facts = line.split(";")
    pairs = [fact.partition("=") for fact in facts]
    return (
        [int(hand) if hand.strip().isdecimal() else hand for hand in hands.split(",")],
        {name.strip(): ast.literal_eval(value.strip()) for name, _, value in pairs},
    )


def main() -> None:
    """Settle each line of the input."""
    parser = argparse.ArgumentParser(description="Keep the score beside real cards.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("names", nargs="+", help="the players, in playing order")
    parser.add_argument("--preset", default="default")
    parser.add_argument("--language", default="en", choices=["en", "vi", "ca"])
    given = parser.parse_args()
    names, totals = given.names, [0] * len(given.names)
    for line in filter(str.strip, sys.stdin):
        try:
            hands, facts = read_deal(line)
            result = GAMES[given.game].settle(hands, given.preset, players=len(names), **facts)
        except (CardRulesError, SyntaxError, TypeError, ValueError) as error:
            print(f"not scored: {error}")
            continue
        for payment in result.payments:
            print(payment.describe(given.language, names=names))
            for item in payment.items:
                print("   ", item.describe(given.language, names=names))
        totals = [total + points for total, points in zip(totals, result.points, strict=True)]
        print(", ".join(f"{name} {total:+}" for name, total in zip(names, totals, strict=True)))


if __name__ == "__main__":
    main()
