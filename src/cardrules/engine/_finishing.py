"""Finishes a deal many times, each on a table of its own."""

from cardrules._native import let_others_in
from cardrules.cards import Dice
from cardrules.core import Secrets, Sight, advance, shares_of
from cardrules.core._secrets import share
from cardrules.core._sight import points_at
from cardrules.kit._policy import Policy
from cardrules.kit._tricks import Tricks


def total_points(start: Sight, runs: int, dice: Dice, policy: Policy | None) -> list[int]:
    """Return each seat's points over so many finishes of a deal: at random, or by a *policy*."""
    totals: list[int] = [0] * start._table.players
    for _ in range(runs):
        table, secrets = start._table._copy(), start._secrets
        while not table.is_over:
            if policy is None and table._plain_plays() > 0 and isinstance(table, Tricks):
                _rush(table, secrets, dice)
            seat, hand = table.turn, table.hand(table.turn, secrets)
            move = policy.choose(table, seat, hand) if policy else table._random_move(hand, dice)
            secrets = advance(table, secrets, seat, move)
        for seat, points in enumerate(points_at(table, secrets)):
            totals[seat] += points
        let_others_in()
    return totals


def _rush(table: Tricks, secrets: Secrets, dice: Dice) -> None:
    """Make the plain plays at random."""
    hands = shares_of(table._hands(secrets))
    for _ in range(table._plain_plays()):
        table.rush(dice.pick(table.playable(share(hands, table.turn) & ~table.gone)))
