"""Starting a match, and dealing its deals."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar, cast

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError, DealError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules._native import i64
from cardrules.cards._cards import Card, Cards, CardSet, Pack
from cardrules.cards._dealing import shuffle
from cardrules.cards._dice import Seed, seed_text
from cardrules.core import _refusals as refuse
from cardrules.core._game import Game
from cardrules.core._options import Rules
from cardrules.core._results import Result
from cardrules.core._setup import Setup, Start
from cardrules.core._state import State
from cardrules.core._violations import IllegalAction

_S = TypeVar("_S", bound=State)

Hands: TypeAlias = Sequence[Cards]


def read_rules(game: Game, rules: object) -> Rules:
    """Return the rules given as themselves or by a preset's name."""
    if isinstance(rules, str):
        for name, preset in game.presets.items():
            if rules == name or fold_name(rules) == fold_name(name):
                return preset
        raise CardRulesError(unknown_name(f"{game.name} preset", rules, game.presets))
    if not isinstance(rules, type(game.presets["default"])):
        raise wrong_type("rules", f"{game.name}.Rules or a preset's name", rules)
    return rules


def read_start(
    game: Game, rules: Rules, given: Mapping[str, Any], seed: str, sizes: Sequence[int | None]
) -> Start:
    """Return the start with these fields. *sizes* are those of the hands given, if any."""
    players = game.players(rules)
    scores, number = given.get("scores"), given.get("deal_number", 1)
    common = Start(
        (0,) * players if scores is None else integers("scores", scores, players),
        integer("deal_number", number, 1, getattr(rules, "max_deals", None)),
    )
    return game.start(rules, common, given, seed, sizes)


def start_match(
    game: Game, rules: object, seed: Seed | None, hands: Hands | None, **keywords: object
) -> Any:
    """Return the first state of a match. *keywords* are start fields and deal fields."""
    in_force = read_rules(game, rules)
    _refuse_unknown(keywords, [*game.start_fields(), *game.deal_fields])
    text = seed_text(seed)
    dealt = None if hands is None else _read_hands(game, hands)
    start = read_start(game, in_force, keywords, text, [len(hand) for hand in dealt or ()])
    return begin_deal(game, in_force, start, text, dealt, _read_fields(game, keywords))


def next_deal(state: _S, hands: Hands | None = None, **fields: object) -> _S:
    """Between deals, deal these *hands* and deal *fields* in place of the action ``deal``.

    It has no text form, so a client that sends actions cannot stack the pack.
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a game's state", state)
    game = state._setup.game
    _refuse_unknown(fields, game.deal_fields)
    if state.is_over or not state.is_deal_over:
        raise IllegalAction(refuse.MATCH_OVER() if state.is_over else refuse.DEAL_NOT_OVER())
    dealt = None if hands is None else _read_hands(game, hands)
    return cast("_S", deal_after(state, dealt, _read_fields(game, fields)))


def deal_after(state: State, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any]) -> State:
    """Return the first state of the deal after a finished one."""
    setup, start = state._setup, state.hook_next_start()
    return begin_deal(
        setup.game, setup.rules, start, setup.seed, hands, fields, state.ply + 1, state
    )


def begin_deal(
    game: Game,
    rules: Rules,
    start: Start,
    seed: str,
    hands: tuple[CardSet, ...] | None,
    fields: Mapping[str, Any],
    first_ply: int = 0,
    earlier: State | None = None,
    carried: tuple[Result, ...] = (),
) -> State:
    """Return the first state of a deal. With no *hands*, the seed deals them."""
    shuffled = partial(shuffle, game.cards(rules), seed, start.deal_number)
    game.check_fields(rules, hands or (), fields)
    if hands is None:
        hands, fields = game.deal(rules, start, shuffled(), fields)
    else:
        check_hands(game, rules, start, hands, [len(hand) for hand in hands])
        fields = game.complete_fields(hands, fields, shuffled)
    frozen = MappingProxyType(dict(fields))
    return game.begin(Setup(game, rules, start, hands, frozen, seed, first_ply, earlier, carried))


def check_hands(
    game: Game, rules: Rules, start: Start, hands: tuple[CardSet, ...], sizes: Sequence[int | None]
) -> None:
    """Refuse hands that no deal gives. *sizes* count their unknown cards too, where known."""
    wanted = game.hand_sizes(rules, start)
    if len(hands) != len(wanted):
        raise DealError(f"there are {len(wanted)} seats, but {len(hands)} hands")
    pack = game.cards(rules)._mask
    dealt: i64 = 0
    for seat, hand in enumerate(hands):
        mask = hand._mask
        if mask & dealt:
            card = next(iter(CardSet(game.pack, mask & dealt)))
            other = next(s for s, held in enumerate(hands) if card in held)
            raise DealError(f"{card} is dealt twice, to seat {other} and to seat {seat}")
        if mask & ~pack:
            extra = CardSet(game.pack, mask & ~pack)
            raise DealError(f"seat {seat} is dealt {extra}, not in the pack for {len(wanted)}")
        dealt |= mask
    for seat, size in enumerate(sizes):
        if size is not None and size != wanted[seat]:
            fault = "short" if size < wanted[seat] else "long"
            raise DealError(
                f"seat {seat}'s hand is too {fault}: it has {size} cards, not {wanted[seat]}"
                + game.hand_size_hint(start)
            )


def hand_of(pack: Pack, seat: int, cards: list[Card | None]) -> CardSet:
    """Return the known cards of a seat's hand as a set."""
    mask: i64 = 0
    for card in cards:
        if card is not None:
            if mask & card._bit:
                raise DealError(f"{card} is dealt twice to seat {seat}")
            mask |= card._bit
    return CardSet(pack, mask)


def _read_hands(game: Game, hands: Hands) -> tuple[CardSet, ...]:
    given = listed("hands", hands)
    return tuple(
        hand_of(game.pack, seat, list(game.pack.sequence(hand))) for seat, hand in enumerate(given)
    )


def _read_fields(game: Game, given: Mapping[str, object]) -> dict[str, Any]:
    fields = {name: given[name] for name in game.deal_fields if given.get(name) is not None}
    return game.read_fields(fields, game.pack.sequence)


def _refuse_unknown(given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(unknown_name("keyword", name, [*known, "hands"]))
