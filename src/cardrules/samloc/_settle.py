"""Scores a deal of Sâm lốc from the facts that a person at the table can state."""

import itertools
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from cardrules._checks import boolean, integer, listed
from cardrules._errors import DealError
from cardrules.cards import FRENCH, Card, Cards, CardSet
from cardrules.core import find_game
from cardrules.core._dealing import KnownCards, rules_for
from cardrules.core._positions import _once_each
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._combinations import NO_WIN, Climbing
from cardrules.samloc._listing import play_of
from cardrules.samloc._options import Rules
from cardrules.samloc._result import Result
from cardrules.samloc._scoring import NOBODY, Chain, Finish, chops_in


def settle(
    hands: Sequence[Cards | SupportsIndex],
    rules: Rules | str = "default",
    *,
    at_fault: int | None = None,
    chops: Sequence[Sequence[int | tuple[int, Cards]]] = (),
    sam_caller: int | None = None,
    instant_winner: int | None = None,
    out_on_twos: bool = False,
    deal_number: int = 1,
    **options: object,
) -> Result:
    """Return the result of a deal from its last facts, under *rules* with any *options* changed.

    *hands* are the cards left, so the empty one went out, with only 2s if *out_on_twos*. A number,
    or ``??``, stands for cards that do not rot. Each of *chops* lists, for one round, the seat that
    was chopped first and then each that chopped, as in ``[0, 1]``. Any of them may be a pair of the
    seat and its cards. A preset plays with as many seats as there are hands.
    """
    written = [*map(_as_cards, listed("hands", hands))]
    in_force = rules_for(find_game("samloc"), rules, options, len(written))
    known, players = KnownCards(FRENCH, written), len(written)
    sizes = [integer("the size of a hand", size, 0, 10) for size in known.sizes]
    chains, climbing = read_chops(chops, in_force, sizes), Climbing(in_force)
    held = [(f"seat {seat}'s hand", hand) for seat, hand in enumerate(known.hands)]
    _once_each([*held, ("the chops", cards_of(chains))], FRENCH.cards(FRENCH))
    seats = {"at_fault": at_fault, "sam_caller": sam_caller, "instant_winner": instant_winner}
    fault, caller, shown = (
        NOBODY if seat is None else integer(name, seat, 0, players - 1)
        for name, seat in seats.items()
    )
    if shown == NOBODY:
        finish = _played_out(in_force, sizes, caller, boolean("out_on_twos", out_on_twos))
    elif min(sizes) < 10 or caller != NOBODY or out_on_twos:
        raise DealError("an instant win comes before any call or play, so each hand has ten cards")
    else:
        finish = Finish(in_force, shown, NOBODY, NOBODY)
    finish.hands, finish.at_fault = [hand.mask for hand in known.hands], fault
    finish.unnamed = [size - len(hand) for size, hand in zip(sizes, known.hands, strict=True)]
    finish.rounds = tuple(map(chops_in, chains))
    if why := _why_not_so(finish, climbing):
        raise DealError(why)
    return finish.result(integer("deal_number", deal_number, 1))


def _as_cards(hand: object) -> object:
    is_cards = isinstance(hand, (Iterable, Card))
    return hand if is_cards else "?? " * integer("the size of a hand", hand, 0, 10)


def _played_out(rules: Rules, sizes: list[int], caller: int, is_on_twos: bool) -> Finish:
    """Return who ended a deal, and who won it, by the numbers of cards left."""
    last = [seat for seat, size in enumerate(sizes) if size == 0]
    if caller != NOBODY:
        last += [seat for seat, size in enumerate(sizes) if size < 10 and seat != caller]
        if len(last) != 1 or sizes[caller] == 10:  # a blocker with no cards is listed twice
            raise DealError(
                f"seat {caller} called sâm, so either it has no cards and the others have ten, "
                "or it and the one seat that beat it have from 1 to 9"
            )
    if len(last) != 1:
        raise DealError(f"one hand must be empty, that of the seat that went out, not {len(last)}")
    if is_on_twos and (sizes[last[0]] or not rules.finish_on_twos):
        raise DealError("out_on_twos needs an empty hand, and the option finish_on_twos")
    has_lost = is_on_twos and rules.out_on_twos_stake is not None
    return Finish(rules, (last[0] + has_lost) % len(sizes), last[0], caller)


def _why_not_so(finish: Finish, climbing: Climbing) -> str | None:
    """Return why no deal ends so."""
    rules, winner, hands = finish.rules, finish.winner, finish.hands
    if finish.at_fault != NOBODY:
        if not rules.last_card_duty or finish.ending() != "out":
            return "at_fault needs the option last_card_duty, and a win by going out with no sâm"
        if (finish.at_fault + 1) % rules.players != winner:
            return f"at_fault can only be the seat before the winner, seat {winner}"
        if finish.left(finish.at_fault) == 10 and not rules.duty_on_pass:
            return "the seat at_fault has only passed, which is no fault without duty_on_pass"
    if finish.ending() == "instant_win":
        free = FRENCH.mask & ~sum(hands) if finish.unnamed[winner] else 0
        best = kinds.instant_win(hands[winner] | free, climbing)
        if best == NO_WIN or best < max(kinds.instant_win(hand, climbing) for hand in hands):
            return f"under these rules seat {winner} has no instant win, or not the best"
    if finish.caller != NOBODY and sum(map(len, finish.rounds)) > (finish.caller != winner):
        return "a sâm ends at the first play that is beaten, so no other can have been chopped"
    for seat, hand in enumerate(hands):
        if not finish.unnamed[seat] and not climbing.may_leave(hand):
            return f"seat {seat} cannot be left with only 2s without the option finish_on_twos"
    return None


def read_chops(given: object, rules: Rules, sizes: Sequence[int]) -> tuple[Chain, ...]:
    """Return each round's chops, checked against the rules and the *sizes* of the hands left."""
    chains, room, climbing = [], [10 - size for size in sizes], Climbing(rules)
    for written in listed("chops", given):
        chain = tuple(
            _seat_and_cards(play, len(sizes)) for play in listed("each of chops", written)
        )
        if len(chain) < 2 or any(a[0] == b[0] for a, b in itertools.pairwise(chain)):
            raise DealError("each of chops must list a seat, and then another that chopped it")
        for at, (seat, cards) in enumerate(chain):
            play, before = play_of(cards.mask) if cards else None, chain[at - 1][1]
            if play and not (climbing.allows(play) and kinds.invites_four_pairs(play)):
                raise DealError(f"{cards} can neither chop nor be chopped")
            if play and at and not kinds.is_chop(play):
                raise DealError(f"{cards} cannot chop")
            if play and at and before and not climbing.beats(play, play_of(before.mask)):
                raise DealError(f"{cards} cannot chop {before}")
            room[seat] -= len(cards) or (4 if at else 1)
            if room[seat] < 0:
                raise DealError(f"seat {seat} has {sizes[seat]} cards left, too many for its chops")
        chains.append(chain)
    return tuple(chains)


def _seat_and_cards(play: object, players: int) -> tuple[int, CardSet]:
    is_pair = isinstance(play, (tuple, list)) and len(play) == 2
    seat, cards = listed("a play", play) if is_pair else (play, "")
    return integer("a seat in chops", seat, 0, players - 1), FRENCH.cards(cards)


def cards_of(chains: tuple[Chain, ...]) -> CardSet:
    """Return the cards that some chops name, unless one is named twice."""
    plays = [(f"a play of seat {seat}", cards) for chain in chains for seat, cards in chain]
    return FRENCH.from_mask(_once_each(plays, FRENCH.cards(FRENCH)))
