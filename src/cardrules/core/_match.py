"""Starting a match, and dealing its deals."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar, cast, final

import attrs

from cardrules._checks import integer, integers
from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules.cards import Cards, CardSet, Seed, shuffle
from cardrules.cards._seeds import match_seed
from cardrules.core import _refusals as refuse
from cardrules.core._given import KnownCards, check_hands
from cardrules.core._illegal import IllegalAction
from cardrules.core._registry import find_game
from cardrules.core._results import Result
from cardrules.core._rules import Rules
from cardrules.core._setup import Setup, Start
from cardrules.core._state import State

if TYPE_CHECKING:
    from cardrules.core._game import Game

_S = TypeVar("_S", bound=State)

_NO_FIELDS: Final[Mapping[str, Any]] = MappingProxyType({})

GivenHands: TypeAlias = Sequence[Cards | None]
"""Cards for each seat. The seed deals a hand that is ``None``, and each ``??`` in one."""


def read_rules(game: "Game", rules: object, options: Mapping[str, object] | None = None) -> Rules:
    """Return *rules*, or the preset of that name, with some *options* changed."""
    base = _preset(game, rules) if isinstance(rules, str) else rules
    if not isinstance(base, type(game.presets["default"])):
        raise wrong_type("rules", f"{game.name}.Rules or a preset's name", rules)
    if not options:
        return base
    known = option_names(game)
    for name in options:
        if name not in known:
            raise CardRulesError(unknown_name(f"{game.name} option", name, known))
    return attrs.evolve(base, **options)


def option_names(game: "Game") -> list[str]:
    """Return the names of a game's options."""
    return [field.name for field in attrs.fields(type(game.presets["default"]))]


def _preset(game: "Game", given: str) -> Rules:
    for name, preset in game.presets.items():
        if given == name or fold_name(given) == fold_name(name):
            return preset
    raise CardRulesError(unknown_name(f"{game.name} preset", given, game.presets))


def read_start(
    game: "Game", rules: Rules, given: Mapping[str, Any], seed: str, sizes: Sequence[int | None]
) -> Start:
    """Return the start with these fields. *sizes* are those of the hands given, if any."""
    return game.dealing.start(rules, _common_start(game, rules, given), given, seed, sizes)


def _common_start(game: "Game", rules: Rules, given: Mapping[str, Any]) -> Start:
    players = game.dealing.players(rules)
    scores, number = given.get("scores"), given.get("deal_number", 1)
    return Start(
        (0,) * players if scores is None else integers("scores", scores, players),
        integer("deal_number", number, 1, getattr(rules, "max_deals", None)),
    )


@final
class Opening:
    """How a match begins, read once, to be dealt from any number of seeds.

    *keywords* are options, start fields and deal fields.
    """

    __slots__ = ("_common", "_fields", "_game", "_given", "_keywords", "rules")

    def __init__(
        self, game: "Game", rules: object, hands: object, keywords: Mapping[str, object]
    ) -> None:
        own = [*game.dealing.start_fields(), *game.deal_fields]
        options = {name: value for name, value in keywords.items() if name not in own}
        if options:
            _refuse_unknown(options, [*own, *option_names(game)])
        in_force = read_rules(game, rules, options)
        given = None if hands is None else KnownCards(game.pack, hands)
        self._game: Final = game
        self.rules: Final = in_force
        self._given: Final = given
        self._keywords: Final = keywords
        self._common: Final = _common_start(game, in_force, keywords)
        self._fields: Final = _read_fields(game, keywords)

    def deal(self, seed: str) -> State:
        """Return the first state of the match. The *seed* also draws any lots of its start."""
        game, rules, given = self._game, self.rules, self._given
        sizes = () if given is None else given.sizes
        start = game.dealing.start(rules, self._common, self._keywords, seed, sizes)
        hands = None if given is None else given.filled(game, rules, start, seed, self._fields)
        return begin_deal(game, rules, start, seed, hands, self._fields)


def start_match(
    game: "Game", rules: object, seed: Seed | None, hands: GivenHands | None, /, **keywords: object
) -> Any:
    """Return the first state of a match. *keywords* are options, start fields and deal fields."""
    text = match_seed(seed)
    return Opening(game, rules, hands, keywords).deal(text)


def new_game(
    game: str,
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    **fields: object,
) -> State:
    """Start a match of the game with this name, as its own ``new_game`` does.

    The other keywords are its options, start fields and deal fields.
    """
    state: State = start_match(find_game(game), rules, seed, hands, **fields)
    return state


def between_deals(state: object) -> State:
    """Return *state* if it is one, and lies between two deals."""
    if not isinstance(state, State):
        raise wrong_type("state", "a game's state", state)
    if state.is_over or not state.is_deal_over:
        raise IllegalAction(refuse.MATCH_OVER() if state.is_over else refuse.DEAL_NOT_OVER())
    return state


def next_deal(state: _S, hands: GivenHands | None = None, **fields: object) -> _S:
    """Between deals, deal these *hands* and deal *fields* in place of the action ``deal``.

    It has no text form, so a client that sends actions cannot stack the pack.
    """
    setup = between_deals(state)._setup
    game = setup.game
    _refuse_unknown(fields, game.deal_fields)
    own, dealt = _read_fields(game, fields), None
    if hands is not None:
        given = KnownCards(game.pack, hands)
        dealt = given.filled(game, setup.rules, state.hook_next_start(), setup.seed, own)
    return cast("_S", deal_after(state, dealt, own))


def deal_after(state: State, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any]) -> State:
    """Return the first state of the deal after a finished one."""
    setup, start = state._setup, state.hook_next_start()
    return begin_deal(
        setup.game, setup.rules, start, setup.seed, hands, fields, state.ply + 1, state
    )


def begin_deal(
    game: "Game",
    rules: Rules,
    start: Start,
    seed: str,
    hands: tuple[CardSet, ...] | None,
    fields: Mapping[str, Any],
    first_ply: int = 0,
    earlier: State | None = None,
    carried: Iterable[Result] = (),
) -> State:
    """Return the first state of a deal. With no *hands*, the seed deals them."""
    dealing = game.dealing
    cards, number = dealing.cards(rules), start.deal_number
    dealing.check_fields(rules, hands or (), fields)
    if hands is None:
        hands, fields = dealing.deal(rules, start, shuffle(cards, seed, number), fields)
    else:
        check_hands(game, rules, start, hands, [len(hand) for hand in hands])
        fields = dealing.complete_fields(hands, fields, partial(shuffle, cards, seed, number))
    frozen = MappingProxyType(dict(fields)) if fields else _NO_FIELDS
    return game.begin(Setup(game, rules, start, hands, frozen, seed, first_ply, earlier, carried))


def _read_fields(game: "Game", given: Mapping[str, object]) -> dict[str, Any]:
    fields = {name: given[name] for name in game.deal_fields if given.get(name) is not None}
    return game.dealing.read_fields(fields, game.pack.sequence)


def _refuse_unknown(given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(unknown_name("keyword", name, [*known, "hands"]))
