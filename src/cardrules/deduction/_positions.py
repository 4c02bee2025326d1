"""Sets up a position with no past, and deals the cards of it that are not known."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from cardrules._errors import CardRulesError, DealError
from cardrules.cards import Card, Cards, CardSet, Dice, Seed, match_seed
from cardrules.core import Given, Rules, Setup, State, Terms, _dealing, find_game, read_rules
from cardrules.core._dealing import KnownCards, begin_deal, check_held, read_fields, read_start
from cardrules.core._moving import blank_table
from cardrules.core._positions import position_fields, read_position, why_not_held
from cardrules.deduction._sampling import Placing

_MOST_DRAWS = 50_000


def position(
    game: str,
    rules: Rules | str = "default",
    *,
    hands: Sequence[Cards],
    turn: SupportsIndex,
    seed: Seed | None = None,
    **fields: object,
) -> State:
    """Return a state in the middle of a deal, with no past, in which it is *turn*'s move.

    The other keywords are the game's options and start fields, and the fields of its positions,
    which its page lists. The *seed* deals each ``??``, every way that fits being equally likely,
    and then any later deals.
    """
    found, text = find_game(game), match_seed(seed)
    own = [name for name in position_fields(found) if name != "hand_sizes"]
    options = _dealing.option_names(found)
    _dealing.refuse_unknown(fields, [*own, *options, *found.start_fields, *found.deal_fields])
    in_force = read_rules(found, rules, {k: v for k, v in fields.items() if k in options})
    known, players = KnownCards(found.pack, hands), found.players(in_force)
    if len(known.hands) != players:
        raise DealError(f"there are {players} seats, but {len(known.hands)} hands")
    if None in known.sizes:
        raise CardRulesError("a position needs every hand's size: write ?? for each unknown card")
    facts = {k: v for k, v in fields.items() if k in own}
    facts |= {"turn": turn, "hand_sizes": known.sizes}
    deal_fields = read_fields(found, fields, may_be_unknown=True)
    deal_fields["position"] = read_position(found, in_force, facts, known.hands)
    start = read_start(found, in_force, Given(fields | deal_fields, text, ()))
    terms = Terms(found, in_force, start, deal_fields)
    _dealing.check_fields(terms, known.hands, deal_fields)
    whole, stock = filled(terms, known.hands, deal_fields.get("stock", ()), Dice(text, "position"))
    state: State = begin_deal(terms, Setup(text, None), whole, {**deal_fields, "stock": stock})
    return state


def filled(
    terms: Terms, known: Sequence[CardSet], top: Sequence[Card | None], dice: Dice
) -> tuple[tuple[CardSet, ...], tuple[Any, ...]]:
    """Return hands and a stock that fit a position and have the cards *known*, drawn uniformly."""
    table, pack, seats = blank_table(terms), terms.game.pack, range(len(known))
    check_held(table, [hand.mask for hand in known])
    if terms.position._deal_round is not None:
        secrets = terms.position._deal_round(table, known, top, dice)
        dealt = tuple(pack.from_mask(secrets.dealt(seat)) for seat in seats)
        return dealt, tuple(map(pack.at, secrets._stock))
    cards = terms.cards & ~sum(card.mask for card in top if card)
    free = cards & ~sum(hand.mask for hand in known)
    allowed = [free | hand.mask for hand in known]
    for seat in seats:
        for barred, _ in table._barred(seat):
            allowed[seat] &= ~barred
    undealt = len(pack.from_mask(cards)) - sum(terms.sizes)
    placing = Placing(cards, [*terms.sizes, undealt], [*allowed, free])
    for _ in range(_MOST_DRAWS if placing.ways else 0):
        *hands, rest = placing.draw(dice)
        if not any(why_not_held(table, seat, hands[seat]) for seat in seats):
            others = dice.shuffle(list(pack.from_mask(rest)))
            stock = (*[card or others.pop() for card in top], *others) if terms.stock_size else ()
            return tuple(map(pack.from_mask, hands)), stock
    raise DealError("no way to deal the ?? cards fits the rest of the position")
