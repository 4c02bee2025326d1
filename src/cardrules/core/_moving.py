"""What the library does with any table: it checks moves, makes them, and keeps the secrets."""

from collections.abc import Callable
from typing import Any

from cardrules._errors import CardRulesError
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, index_of
from cardrules.core import _refusals as refuse
from cardrules.core._move import Move
from cardrules.core._refusals import Violation
from cardrules.core._secrets import UNSEEN, Secrets, given, no_shares, owner, share, with_laid
from cardrules.core._table import FIRST_SEAT, SPECTATOR, Table, giver_to
from cardrules.core._terms import Outcome, Terms


def refusal(table: Table, seat: Small, hand: Mask, move: Move) -> Violation | None:
    """Return the rule that a move would break in a deal in progress."""
    terms = table._terms
    if move._game is not terms.game:
        foreign: Violation | None = terms.game._why_foreign(move)
        if foreign is not None:
            return foreign
        object.__setattr__(move, "_game", terms.game)
    if terms.is_plain:
        return _unless_listed(table, seat, hand, move)
    return table.why_not(seat, hand, move)


def _unless_listed(table: Table, seat: Small, hand: Mask, move: Move) -> Violation | None:
    """Judge a move in a game that need only list its actions."""
    game = table._terms.game
    if seat not in table._waiting():
        return refuse.NOT_YOUR_TURN(seat=seat, turn=table.turn)
    if move.mask & ~hand:
        return refuse.CARD_NOT_HELD(seat=seat, cards=game.pack.from_mask(move.mask & ~hand))
    reason = table.why_not(seat, hand, move)
    if move not in table.moves(seat, hand):
        return reason or refuse.NOT_ALLOWED_NOW(seat=seat, action=move)
    if reason is not None:
        raise CardRulesError(
            f"{game.title} lists '{move}' in moves, but its why_not refuses it as {reason.code}: "
            "leave it out of moves, or return None from why_not"
        )
    return None


def make(table: Table, seat: Small, move: Move) -> None:
    """Make a legal move, as the others saw it, in place. An announcement may then be due."""
    part_with(table, seat, move)
    table.play(seat, move)


def part_with(table: Table, seat: Small, move: Move) -> None:
    """Count a move, and take its cards from the hand."""
    cards = move.mask
    table._depth += 1
    table._sizes -= move._size << 7 * seat
    if cards:
        table.gone |= cards
        table._shown_since |= cards
        table._played = given(table._played, seat, cards)
        if table._open[0] & cards:
            held, ones, twos, fours = table._open
            table._open = held & ~cards, ones, twos, fours
    elif move._size:
        if table._givers:
            title = table._terms.game.title
            raise CardRulesError(f"{title} lays cards face down after a seat has received some")
        table._shown_since = NO_CARDS


def tell(table: Table, told: Any) -> None:
    """Make the announcement that a table has asked for."""
    table.must_look = False
    table._told = (told,) if table._told is None else table._told + (told,)
    table.hear(told)


def advance(table: Table, secrets: Secrets, seat: Small, move: Move) -> Secrets:
    """Make a legal move on a table of one's own, as searches and batches do."""
    face_down = move._face_down
    if face_down is not None:
        secrets, move = with_laid(secrets, seat, move.mask), face_down
    make(table, seat, move)
    while table.must_look:
        tell(table, table.look(secrets))
    return secrets


def successor(table: Table, seat: Small, move: Move) -> Table:
    """Return a copy that will keep *move* as its past, for the move to be made on."""
    copy = table._copy()
    face_down = move._face_down
    copy._actor, copy._move = seat, move if face_down is None else face_down
    return copy


def stopped(table: Table, points: tuple[int, ...]) -> Table:
    """Return the table once its deal is stopped. It has the same past, and one more ply."""
    end, outcome = table._copy(), Outcome(points)
    end._before, end._actor, end._move = table._before, table._actor, table._move
    end._told, end._depth, end.is_over, end.awaited = table._told, table._depth + 1, True, NO_CARDS
    end._outcome, outcome.stopped_at = outcome, table
    end._stop(points)
    outcome.result = end._result(Secrets(no_shares(), b""), points)  # which shows no card
    return end


def blank_table(terms: Terms) -> Table:
    """Return the table as a deal is dealt. An announcement may then be due."""
    kind = terms.game.table
    table: Table = kind() if terms.is_plain else kind(terms, None)
    if terms.is_plain:
        Table.__init__(table, terms, None)
    if terms.position is None:
        table.begin()
    else:
        table._set_up(terms.position)
    for name in terms.game._table_fields if terms.is_plain else ():
        if type(getattr(table, name)) in (list, dict, set):
            mend = "states share it, so use a tuple, a frozenset or a CardSet"
            raise CardRulesError(f"{terms.game.title} has the mutable field {name}: {mend}")
    return table


def first_table(terms: Terms, secrets: Secrets) -> Table:
    """Return the table at which the first action of a deal is taken."""
    return announced(blank_table(terms), lambda table: table.look(secrets))


def table_after(table: Table, seat: Small, move: Move) -> Any:
    """Return the table after a move, with no secrets at hand. An announcement may then be due."""
    after = successor(table, seat, move)
    make(after, seat, last_move(after))
    return after


def announced(table: Table, announce: Callable[[Table], Any]) -> Table:
    """Make any announcements that are due, as *announce* gives them, and return the table."""
    while table.must_look:
        tell(table, announce(table))
    return table


def could_be_legal(table: Table, seat: int, move: Move) -> bool:
    """Say whether nothing that the whole table can see forbids a move."""
    if table.is_over or not 0 <= seat < table.players or move._size > table.hand_size(seat):
        return False
    if move._size > count(move.mask):  # which cannot be judged without its cards
        return seat in table._waiting()
    violation = refusal(table, seat, move.mask | share(table._open, seat), move)
    return violation is None or violation._refusal.rests_on != "table"


def last_move(table: Table) -> Move:
    """Return the move that led to a table which is not the first of its deal."""
    move = table._move
    assert move is not None
    return move


def tables_to(table: Table) -> list[Table]:
    """Return the tables of a deal, from its first to this one."""
    tables = []
    earlier: Table | None = table
    while earlier is not None:
        tables.append(earlier)
        earlier = earlier._before
    tables.reverse()
    return tables


def is_face_down(move: Move | None) -> bool:
    """Say whether a move, as the table has it, laid cards that the others did not see."""
    return move is not None and move._size > 0 and not move.mask


def seen_by(table: Table, secrets: Secrets, viewer: Small) -> Secrets:
    """Return only those of the secrets that a seat, or a spectator, has seen."""
    stock = secrets._stock
    if stock:
        drawn = NO_CARDS if viewer == SPECTATOR else share(table._draws, viewer)
        seen, places = bytearray([UNSEEN]) * len(stock), table._turned | drawn
        while places:
            seen[index_of(places)] = stock[index_of(places)]
            places &= places - 1
        stock = bytes(seen)
    if viewer == SPECTATOR:
        return _relaid(Secrets(no_shares(), stock), secrets, NO_CARDS)
    own = Secrets(given(no_shares(), viewer, secrets.dealt(viewer)), stock)
    giver = giver_to(table, viewer)
    return _relaid(own, secrets, bit(viewer) if giver == SPECTATOR else bit(viewer) | bit(giver))


def _relaid(seen: Secrets, secrets: Secrets, seats: Mask) -> Secrets:
    """Return what is *seen* after each face-down move, with the cards of some *seats* alone."""
    before = secrets._before
    if before is None:
        return seen
    cards = secrets._last_laid
    seat = owner(secrets._laid, cards) if cards else FIRST_SEAT
    return with_laid(_relaid(seen, before, seats), seat, cards if seats & bit(seat) else NO_CARDS)
