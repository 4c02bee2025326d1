"""Reads a view back from its data, and proves that some deal gives it."""

import itertools
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import attrs

from cardrules._errors import CardRulesError, quoted
from cardrules._wire._forms import TEXT, BadData, catalogue, placed, read_fields
from cardrules.cards import CardSet, Dice
from cardrules.cards.masks import count
from cardrules.core import Game, Given, Secrets, Setup, Terms, find_game, plain, shares_of, state_of
from cardrules.core._dealing import read_start
from cardrules.core._events import CardDrawn, CardTurned, Dealt
from cardrules.core._moving import blank_table, first_table, is_face_down, last_move, tables_to
from cardrules.core._play import apply, stop_deal, view
from cardrules.core._positions import read_position
from cardrules.core._secrets import UNSEEN, given, no_shares, stock_of, with_laid
from cardrules.core._sight import path_to, stop_points, view_at
from cardrules.core._table import SPECTATOR, Table, giver_to
from cardrules.core._view import LEFT_OUT_WHEN_BRIEF, View, cards_seen, settled
from cardrules.deduction._following import follow
from cardrules.deduction._sampling import sampling_of

_NO_DEAL = "no deal gives this view"
_MOST_GUESSES = 200
"""How often to guess at announcements that a game does not read from the data."""
_PATIENCE = 2000
"""How many draws each such guess gets."""


class NotAnObject(CardRulesError, TypeError):
    """A wrong type to its caller, and bad data to a program that reads it from a wire."""


def read_view(kind: type[View], data: object) -> Any:
    """Return the view, of the class *kind* or one below it, that ``to_dict`` gave as *data*."""
    if not isinstance(data, Mapping):
        raise NotAnObject(f"data must be the dict that to_dict gives, not {type(data).__name__}")
    try:
        game = _game(kind, data)
        told = SimpleNamespace(**read_fields(catalogue(game).view, data, "view"))  # of no deal yet
        _check_table(game, told)
        return _proved(game, told)
    except BadData as error:
        raise CardRulesError(f"cannot read the view: {error}") from None
    except RecursionError:
        raise CardRulesError("cannot read the view: it is nested too deeply") from None


def _game(kind: type[View], data: Mapping[str, Any]) -> Game:
    if "game" not in data:
        raise BadData("view lacks the key 'game'")
    name = TEXT.read(data["game"], "view.game")
    with placed("view.game"):
        game = find_game(name)
    if name != game.name:
        raise BadData(f"view.game must be {game.name!r}, not {quoted(name)}")
    if not issubclass(game._view_type, kind):
        raise BadData(f"it is of {game.title}; read it with cardrules.View.from_dict")
    if "hand" in data and not any(key in data for key in LEFT_OUT_WHEN_BRIEF):
        raise BadData(
            "it is brief, so it lacks the events and history that a view is rebuilt from; "
            "send to_dict() without brief=True"
        )
    return game


def _check_table(game: Game, view: Any) -> None:
    """Check what holds in every game, so that no sampler meets a seat that is not there."""
    players = game.players(view.rules)
    a_seat_each = {"hand_sizes": view.hand_sizes, "scores": view.scores}
    a_seat_each["start.scores"] = view.start.scores
    for at, result in enumerate(view.results):
        a_seat_each[f"results[{at}].points"] = result.points
        a_seat_each[f"results[{at}].payoffs"] = result.payoffs
    for name, values in a_seat_each.items():
        if len(values) != players:
            raise BadData(f"view.{name} must have {players} entries, not {len(values)}")
    seats = {
        "seat": () if view.seat is None else (view.seat,),
        "turn": (view.turn,),
        "waiting": view.waiting,
        "winners": view.winners,
        "history": [seat for seat, _ in view.history],
    }
    for name, named in seats.items():
        for seat in named:
            if not 0 <= seat < players:
                raise BadData(f"view.{name} names seat {quoted(seat)}, at a table of {players}")
    if min(view.hand_sizes) < 0 or sum(view.hand_sizes) > len(game.pack):
        raise BadData(f"view.hand_sizes cannot be {quoted(list(view.hand_sizes))}")
    if len(view.hand) != (0 if view.seat is None else view.hand_sizes[view.seat]):
        raise BadData(f"view.hand cannot have {len(view.hand)} cards, by seat and hand_sizes")
    if view.ply < len(view.history):
        raise BadData(f"view.ply must be at least {len(view.history)}, as long as the history")
    if not view.events or not isinstance(view.events[0], Dealt):
        raise BadData("view.events must begin with the type 'dealt'")
    numbers = [*(result.deal_number for result in view.results), view.deal_number]
    if numbers != sorted(numbers) or (view.is_deal_over and not view.results):
        raise BadData("view.results must be of the finished deals, in order")
    with placed("view.start"):
        read_start(game, view.rules, Given(attrs.asdict(view.start, recurse=False), "", ()))
    if view.position is not None:
        with placed("view.position"):
            if read_position(game, view.rules, plain(view.position), ()) != view.position:
                raise CardRulesError("its fields do not agree")


def _proved(game: Game, told: Any) -> View:
    """Return the view of a real deal that has the fields *told*."""
    dice, disagreement = Dice("", "from_dict"), "its cards and its history do not agree"
    for _ in range(_MOST_GUESSES):
        try:
            seen, has_guessed = _as_told(game, told, dice)
            name = seen and _wrong_field(seen, told)
            if seen and not name:  # only now is it worth the search
                seen = _of_a_deal(seen, dice, _PATIENCE if has_guessed else None)
                name = seen and _wrong_field(seen, told)
        except (ValueError, LookupError, ArithmeticError, AttributeError, TypeError) as error:
            # The rules trust their table, so data that contradicts itself can fail in any way.
            raise BadData(f"{_NO_DEAL}: {disagreement}") from error
        if name:
            disagreement = f"view.{name} does not agree with the rest"
        elif seen:
            return seen
        if not has_guessed:
            break
    raise BadData(f"{_NO_DEAL}: {disagreement}")


def _wrong_field(seen: View, told: Any) -> str | None:
    return next((name for name, value in vars(told).items() if getattr(seen, name) != value), None)


def _as_told(game: Game, told: Any, dice: Dice) -> tuple[View | None, bool]:
    """Run the table alone. Return its view, if all goes well, and whether that took a guess."""
    fields = {name: getattr(told, name) for name in game._public_fields}
    is_stopped = told.is_deal_over and told.results[-1].is_stopped
    first_ply = told.ply - len(told.history) - is_stopped
    terms = Terms(game, told.rules, told.start, {**fields, "position": told.position}, first_ply)
    viewer = SPECTATOR if told.seat is None else told.seat
    dealt = given(no_shares(), max(viewer, 0), told.events[0].hand.mask)
    taken = [event.card for event in told.events if isinstance(event, CardDrawn | CardTurned)]
    stock = stock_of(taken, terms.stock_size)
    guesses: list[Secrets] = []

    def announce(table: Table) -> object:
        if game._announced is not None:
            return game._announced(told, table)
        if terms.is_plain and type(table).look is Table.look:  # it tells only of a turned card
            return table.look(Secrets(dealt, stock))
        if not guesses:
            guesses.append(_guess(terms, viewer, dealt[0], stock, dice))
        return table.look(guesses[0])

    deeds, table = follow(blank_table(terms), told.history, announce)
    if len(deeds) < len(told.history) or table.is_over != (told.is_deal_over and not is_stopped):
        return None, bool(guesses)
    shown = tuple(hand.mask for hand in getattr(told, "shown_hands", ()))
    table = settled(table, told.results, (shown, told.winners) if told.is_deal_over else None)
    seen = view_at(table, _with_lays(Secrets(dealt, stock), told, table), viewer)
    return seen if _has_each_card_once(seen) else None, bool(guesses)


def _has_each_card_once(seen: View) -> bool:
    """Say whether the cards seen are of the pack in use, and none is plainly in two places."""
    table, secrets, terms = seen._table, seen._secrets, seen._table._terms
    in_stock = [terms.game.pack.at(index) for index in secrets._stock if index != UNSEEN]
    on_table = 0 if terms.position is None else terms.position._placed()
    own = [*seen._cards(secrets._dealt[0]), *in_stock, *seen._cards(on_table)]
    if len(set(own)) < len(own) or cards_seen(seen) & ~terms.cards & ~on_table:
        return False
    if seen.seat is not None and count(secrets._dealt[0]) != terms.sizes[seen.seat]:
        return False
    kept = sum(card.mask for card in own) & ~secrets._laid[0] & ~on_table
    for before, after in itertools.pairwise(tables_to(table)):
        elsewhere = before.gone | (0 if after._actor == seen.seat else kept)
        if last_move(after).mask & elsewhere & ~before._open[0]:
            return False
    return True


def _of_a_deal(seen: View, dice: Dice, patience: int | None) -> View | None:
    """Draw a deal that fits a view, play it with every check, and return the view of that."""
    sampling = sampling_of(seen)
    attempts = (sampling.attempt(dice) for _ in range(sampling.most_attempts))
    secrets = next(filter(None, itertools.islice(attempts, patience)), None)
    if secrets is None:
        return None
    sample = state_of(seen._table, secrets, Setup("", None))
    dealt = path_to(sample)[0]._secrets
    state = state_of(first_table(seen._table._terms, dealt), dealt, sample._setup)
    for seat, action in sample.history:
        state = apply(state, action, seat)
    if (points := stop_points(seen)) is not None:
        state = stop_deal(state, points)
    true: View = view(state, seen.seat)
    return true


def _guess(terms: Terms, viewer: int, own: int, stock: bytes, dice: Dice) -> Secrets:
    """Return any deal in which the viewer was dealt its *own* cards, and the stock is as seen."""
    in_use = terms.game.pack.from_mask(terms.cards)
    left = dice.shuffle([c.index for c in in_use if not c.mask & own and c.index not in stock])
    hands = [
        own if seat == viewer else sum(1 << left.pop() for _ in range(size))
        for seat, size in enumerate(terms.sizes)
    ]
    return Secrets(shares_of(hands), bytes(left.pop() if at == UNSEEN else at for at in stock))


def _with_lays(seen: Secrets, told: Any, table: Table) -> Secrets:
    """Add the cards that the seat laid face down, and those that it must have received."""
    giver = SPECTATOR if told.seat is None else giver_to(table, told.seat)
    received = iter(() if giver == SPECTATOR else _received(seen, told, table))
    for seat, action in told.history:
        if action._face_down is not None or is_face_down(action):
            cards = itertools.islice(received, action._size) if seat == giver else action.cards
            seen = with_laid(seen, seat, sum(card.mask for card in cards))
    return seen


def _received(seen: Secrets, told: Any, table: Table) -> CardSet:
    """Return the cards that the seat has played or holds, and was not dealt, drew or picked up."""
    tables, received = tables_to(table), 0
    held = tables[0].hand(told.seat, seen)
    for (seat, action), before, after in zip(told.history, tables, tables[1:], strict=False):
        if seat == told.seat:
            received, held = received | action.mask & ~held, held & ~action.mask
        held |= after.hand(told.seat, seen) & ~before.hand(told.seat, seen)
    cards: CardSet = told.hand.pack.from_mask(received | told.hand.mask & ~held)
    return cards
