"""The loops that finish a deal, each on a table of its own."""

from cardrules._native import let_others_in
from cardrules.cards import Dice
from cardrules.core import Secrets, Sight, advance, shares_of
from cardrules.core._secrets import share
from cardrules.core._sight import points_at
from cardrules.kit._policy import Policy
from cardrules.kit._tricks import Tricks


def random_totals(start: Sight, runs: int, dice: Dice) -> list[int]:
    """Return each seat's points over so many random finishes of a deal in progress."""
    totals: list[int] = [0] * start._table.players
    for _ in range(runs):
        table, secrets = start._table._copy(), start._secrets
        while not table.is_over:
            if table._plain_plays() > 0 and isinstance(table, Tricks):
                _rush(table, secrets, dice)
            move = table._random_move(table.hand(table.turn, secrets), dice)
            secrets = advance(table, secrets, table.turn, move)
        for seat, points in enumerate(points_at(table, secrets)):
            totals[seat] += points
        let_others_in()
    return totals


def _rush(table: Tricks, secrets: Secrets, dice: Dice) -> None:
    """Make the plain plays at random, keeping only the tricks, which are all that is scored."""
    hands = shares_of(table._hands(secrets))
    for _ in range(table._plain_plays()):
        card = dice.pick(table.playable(share(hands, table.turn) & ~table.gone))
        table.gone, table._shown_since = table.gone | card, table._shown_since | card
        table.play_card(table.turn, card)


def simple_points(start: Sight, policy: Policy) -> tuple[int, ...]:
    """Return the points of a deal in progress if every seat plays by rules of thumb."""
    table, secrets = start._table._copy(), start._secrets
    while not table.is_over:
        move = policy.choose(table, table.turn, table.hand(table.turn, secrets))
        secrets = advance(table, secrets, table.turn, move)
    return points_at(table, secrets)
