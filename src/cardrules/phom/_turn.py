"""What a seat may do between taking a card and discarding, and why not."""

from typing import Any, Final

from cardrules._native import i64
from cardrules.cards._bits import count, lowest
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.core._refusals import CARD_NOT_HELD
from cardrules.core._tables import CardActions
from cardrules.core._violations import Refusal, Violation
from cardrules.melds._masks import extensions, is_meld, meldable, melds
from cardrules.phom import _refusals as refuse
from cardrules.phom._actions import GO_U, MELDS, Action, Discard, Layoff
from cardrules.phom._board import Board, lowest_card
from cardrules.phom._hand import can_spare, spare_cards, u_melds
from cardrules.phom._options import ORDER

_DISCARDS: Final = CardActions(ORDER, Discard)
_MELDS: Final = MELDS  # compiled, a Final of this module is read without a lookup
_ONLY_U: Final[tuple[Any, ...]] = tuple([GO_U])
_LAYOFFS: Final[list[Layoff | None]] = [None] * (52 * 52)


def actions(seat: int, hand: i64, board: Board, is_laying_down: bool) -> tuple[Action, ...]:
    """Return ``u``, the melds, the lay-offs and the discards open to a hand, in that order."""
    eaten = hand & board.eaten
    may_discard = _bars_discard(hand, board, is_laying_down) is None
    rest = _DISCARDS.of(spare_cards(hand, eaten, hand) if may_discard else i64(0))
    if is_laying_down and (meldable(hand) or board.has_melded(seat)):
        laid = _ways_to_lay(seat, hand, board)
        if laid:
            rest = tuple(laid) + rest
    return rest if u_melds(hand, eaten) is None else _ONLY_U + rest


def _ways_to_lay(seat: int, hand: i64, board: Board) -> list[Any]:
    eaten = hand & board.eaten
    ways: list[Any] = []
    if meldable(hand):
        for meld in sorted(melds(hand)):
            if _bars_meld(hand, eaten, meld) is None:
                ways.append(_MELDS.of(meld))
    if board.has_melded(seat):
        layoffs: list[int] = []
        for target in board.melds:
            cards = spare_cards(hand, eaten, extensions(target._mask, hand))
            while cards:
                layoffs.append(52 * lowest(target._mask) + lowest(cards))
                cards &= cards - 1
        layoffs.sort()
        for key in layoffs:
            ways.append(_layoff(key))
    return ways


def check_discard(
    seat: int, hand: i64, board: Board, is_laying_down: bool, card: Card
) -> Violation | None:
    """Return why *card* may not be discarded, if it may not."""
    rule = _bars_discard(hand, board, is_laying_down)
    if rule is not None and hand & card._bit:
        return rule(seat=seat)
    return _check_parting(seat, hand, board, card)


def check_meld(seat: int, hand: i64, board: Board, cards: CardSet) -> Violation | None:
    """Return why *cards* may not be laid down on a lay-down turn, if they may not."""
    if not is_meld(cards._mask):
        return refuse.NOT_A_MELD()
    if cards._mask & ~hand:
        return CARD_NOT_HELD(seat=seat, cards=CardSet(FRENCH, cards._mask & ~hand))
    rule = _bars_meld(hand, hand & board.eaten, cards._mask)
    if rule is None:
        return None
    if rule is refuse.TWO_EATEN_CARDS:
        return rule(cards=CardSet(FRENCH, cards._mask & board.eaten))
    return rule(seat=seat, cards=cards)


def check_layoff(seat: int, hand: i64, board: Board, card: Card, on: Card) -> Violation | None:
    """Return why *card* may not be laid off on a lay-down turn, if it may not."""
    if not board.has_melded(seat):
        return refuse.NO_MELD_YET(seat=seat)
    at = board.find(on)
    if at is None or lowest_card(board.melds[at]._mask) != on:
        return refuse.NO_SUCH_MELD(card=on)
    if not extensions(board.melds[at]._mask, card._bit):
        return refuse.DOES_NOT_FIT(card=card, cards=board.melds[at])
    return _check_parting(seat, hand, board, card)


def _bars_discard(hand: i64, board: Board, is_laying_down: bool) -> Refusal | None:
    if is_laying_down:
        if count(hand) == 1:
            return refuse.LAST_CARD
        if hand & board.eaten:
            return refuse.MUST_LAY_EATEN
        if meldable(hand) and not board.hold_back:
            return refuse.MUST_LAY_MELDS
    return None


def _bars_meld(hand: i64, eaten: i64, meld: i64) -> Refusal | None:
    if count(meld & eaten) > 1:
        return refuse.TWO_EATEN_CARDS
    return None if can_spare(hand, eaten, meld) else refuse.STRANDS_EATEN_CARD


def _check_parting(seat: int, hand: i64, board: Board, card: Card) -> Violation | None:
    if not card._bit & hand:
        return CARD_NOT_HELD(seat=seat, cards=CardSet(FRENCH, card._bit))
    if spare_cards(hand, hand & board.eaten, card._bit):
        return None
    if card._bit & board.eaten:
        return refuse.EATEN_CARD_STAYS(card=card)
    return refuse.STRANDS_EATEN_CARD(seat=seat, cards=CardSet(FRENCH, card._bit))


def _layoff(key: int) -> Layoff:
    """Return the lay-off whose *key* is 52 times the index of its target, plus its card's."""
    action = _LAYOFFS[key]
    if action is None:
        action = Layoff(FRENCH._at(key % 52), FRENCH._at(key // 52))
        _LAYOFFS[key] = action
    return action
