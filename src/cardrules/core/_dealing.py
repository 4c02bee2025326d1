"""Starting a match, and dealing its deals from a seed or from the cards that are given."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, TypeAlias, final

import attrs

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError, DealError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules.cards import Card, Cards, CardSet, Pack, Seed
from cardrules.cards._dealing import places_dealt, shuffled_indexes
from cardrules.cards._seeds import match_seed
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count
from cardrules.core._moving import first_table
from cardrules.core._position import Position, Setup, next_start, state_of
from cardrules.core._results import Ledger
from cardrules.core._rules import Rules, Start
from cardrules.core._secrets import MOST_SEATS, Secrets, given, no_shares
from cardrules.core._table import Terms

GivenHands: TypeAlias = Sequence[Cards | None]
"""Cards for each seat. The seed deals a hand that is ``None``, and each ``??`` in one."""

NO_FIELDS: Final[Mapping[str, Any]] = MappingProxyType({})


def read_rules(game: Any, rules: object, options: Mapping[str, object] | None = None) -> Rules:
    """Return *rules*, or the preset of that name, with some *options* changed."""
    base: Any = _preset(game, rules) if isinstance(rules, str) else rules
    if not isinstance(base, type(game.presets["default"])):
        raise wrong_type("rules", f"{game.name}.Rules or a preset's name", rules)
    for name in options or ():
        if name not in option_names(game):
            raise CardRulesError(unknown_name(f"{game.name} option", name, option_names(game)))
    in_force: Rules = attrs.evolve(base, **options) if options else base
    return in_force


def option_names(game: Any) -> list[str]:
    """Return the names of a game's options."""
    return [field.name for field in attrs.fields(type(game.presets["default"]))]


def _preset(game: Any, given: str) -> object:
    for name, preset in game.presets.items():
        if given == name or fold_name(given) == fold_name(name):
            return preset
    raise CardRulesError(unknown_name(f"{game.name} preset", given, game.presets))


def read_start(
    game: Any, rules: Rules, given: Mapping[str, Any], seed: str, sizes: Sequence[int | None]
) -> Start:
    """Return the start with these fields. *sizes* are those of the hands given, if any."""
    start: Start = game._start(rules, _common_start(game, rules, given), given, seed, sizes)
    return start


def _common_start(game: Any, rules: Rules, given: Mapping[str, Any]) -> Start:
    players = game.players(rules)
    scores, number = given.get("scores"), given.get("deal_number", 1)
    return Start(
        (0,) * players if scores is None else integers("scores", scores, players),
        integer("deal_number", number, 1, getattr(rules, "max_deals", None)),
    )


def read_fields(
    game: Any, given: Mapping[str, Any], may_be_unknown: bool = False
) -> dict[str, Any]:
    """Return the deal fields among those *given*, checked. A stock is a tuple of cards."""
    fields: dict[str, Any] = {}
    for name in game.deal_fields:
        value = given.get(name)
        if value is not None and name == "stock":
            stock = game.pack._read(value) if may_be_unknown else game.pack.sequence(value)
            _mask_of(list(stock), "the stock")
            fields[name] = tuple(stock)
        elif value is not None:
            fields[name] = game._read_field(name, value)
    return fields


def refuse_unknown(given: Mapping[str, object], known: Sequence[str]) -> None:
    """Raise for a keyword that is not among those *known*."""
    for name in given:
        if name not in known:
            raise TypeError(unknown_name("keyword", name, [*known, "hands"]))


def _mask_of(cards: list[Card | None], whose: object) -> Mask:
    mask = NO_CARDS
    for card in cards:
        if card is not None:
            if mask & card._bit:
                place = f"seat {whose}" if isinstance(whose, int) else whose
                raise DealError(f"{card} is dealt twice to {place}")
            mask |= card._bit
    return mask


@final
class KnownCards:
    """The known cards of each hand, and its size: ``None`` for a hand that is not given."""

    __slots__ = ("hands", "is_whole", "sizes")

    def __init__(self, pack: Pack, given: object) -> None:
        hands: list[CardSet] = []
        sizes: list[int | None] = []
        is_whole = True
        for hand in listed("hands", given):
            cards = [] if hand is None else pack._read(hand)
            hands.append(CardSet(pack, _mask_of(cards, len(hands))))
            sizes.append(None if hand is None else len(cards))
            is_whole = is_whole and hand is not None and len(hands[-1]) == len(cards)
        self.hands: Final = tuple(hands)
        self.sizes: Final = tuple(sizes)
        self.is_whole: Final = is_whole


def check_hands(
    game: Any, rules: Rules, start: Start, hands: tuple[CardSet, ...], sizes: Sequence[int | None]
) -> None:
    """Refuse hands that no deal gives. *sizes* count their unknown cards too, where known."""
    wanted = game.hand_sizes(rules, start)
    if len(hands) != len(wanted):
        raise DealError(f"there are {len(wanted)} seats, but {len(hands)} hands")
    in_use: CardSet = game.cards(rules)
    dealt = NO_CARDS
    for seat, hand in enumerate(hands):
        if hand._mask & dealt:
            card = next(iter(CardSet(game.pack, hand._mask & dealt)))
            other = [card in held for held in hands].index(True)
            raise DealError(f"{card} is dealt twice, to seat {other} and to seat {seat}")
        if hand._mask & ~in_use._mask:
            extra = hand - in_use
            raise DealError(f"seat {seat} is dealt {extra}, not in the pack for {len(wanted)}")
        dealt |= hand._mask
    for seat, size in enumerate(sizes):
        if size is not None and size != wanted[seat]:
            fault = "short" if size < wanted[seat] else "long"
            raise DealError(
                f"seat {seat}'s hand is too {fault}: it has {size} cards, not {wanted[seat]}"
                + game._hand_size_hint(start)
            )


def check_fields(
    game: Any, rules: Rules, start: Start, hands: tuple[CardSet, ...], fields: Mapping[str, Any]
) -> None:
    """Refuse deal fields that cannot go with the rules, or with these cards of the hands."""
    if not fields:
        return
    game._check_fields(rules, fields)
    stock, in_use = fields.get("stock", ()), game.cards(rules)
    for card in filter(None, stock):
        if card not in in_use:
            raise DealError(f"the stock has {card}, which is not in the pack")
        for seat, hand in enumerate(hands):
            if card in hand:
                raise DealError(f"{card} is dealt twice, to seat {seat} and to the stock")
    room = len(in_use) - sum(game.hand_sizes(rules, start))
    if stock and len(stock) > room:
        raise DealError(f"the stock has {len(stock)} cards, but only {room} are left for it")


def begin_deal(
    game: Any,
    rules: Rules,
    start: Start,
    seed: str,
    hands: tuple[CardSet, ...] | None,
    fields: Mapping[str, Any],
    first_ply: int = 0,
    earlier: Position | None = None,
    ledger: Ledger | None = None,
) -> Any:
    """Return the first state of a deal. The seed deals whatever the *hands* and the stock lack.

    The deal follows the *earlier* state, or else the results in a *ledger*.
    """
    if hands is not None:
        check_hands(game, rules, start, hands, ())
    check_fields(game, rules, start, hands or (), fields)
    sizes, in_use = tuple(game.hand_sizes(rules, start)), game.cards(rules)
    if len(sizes) > MOST_SEATS or sum(sizes) > len(in_use):
        raise DealError(f"{game.title} cannot deal hands of {sizes} from {len(in_use)} cards")
    secrets = _secrets(game, in_use.mask, sizes, seed, start.deal_number, hands, fields)
    public = {name: value for name, value in fields.items() if name != "stock"} or NO_FIELDS
    terms = Terms(game, rules, start, public, sizes, len(secrets._stock), first_ply)
    terms.ledger = ledger
    return state_of(first_table(terms, secrets), secrets, Setup(seed, earlier))


def _secrets(
    game: Any,
    cards: Mask,
    sizes: tuple[int, ...],
    seed: str,
    deal_number: int,
    hands: tuple[CardSet, ...] | None,
    fields: Mapping[str, Any],
) -> Secrets:
    """Deal round the gaps in the hands, from a shuffle of the cards that are not given."""
    top: list[Card] = list(fields.get("stock", ()))
    dealt, gaps = no_shares(), list(sizes)
    for seat, hand in enumerate(hands or ()):
        dealt = given(dealt, seat, hand._mask)
        gaps[seat] -= count(hand._mask)
    stock = bytes([card._index for card in top])
    left = cards & ~dealt[0] & ~_mask_of(list(top), "the stock")
    has_stock: bool = game.has_stock
    if not sum(gaps) and not (has_stock and left):
        return Secrets(dealt, stock)
    pile = shuffled_indexes(cards, seed, deal_number, left)
    takers = places_dealt(tuple(gaps), 1 if dealt[0] else game._packet)
    for at in range(len(takers)):
        index: Small = pile[at]
        dealt = given(dealt, takers[at], bit(index))
    return Secrets(dealt, stock + pile[len(takers) :] if has_stock else stock)


def deal_after(end: Position, known: KnownCards | None, fields: Mapping[str, Any]) -> Any:
    """Return the first state of the deal after a finished one."""
    terms, start = end._table._terms, next_start(end)
    hands = _checked(terms.game, terms.rules, start, known)
    ply = terms.first_ply + int(end._table._depth) + 1
    return begin_deal(terms.game, terms.rules, start, end._setup.seed, hands, fields, ply, end)


def _checked(
    game: Any, rules: Rules, start: Start, known: KnownCards | None
) -> tuple[CardSet, ...] | None:
    if known is None:
        return None
    check_hands(game, rules, start, known.hands, known.sizes)
    return known.hands


@final
class Opening:
    """How a match begins, read once, to be dealt from any number of seeds.

    *keywords* are options, start fields and deal fields.
    """

    __slots__ = ("_common", "_fields", "_game", "_given", "_keywords", "rules")

    def __init__(
        self, game: Any, rules: object, hands: object, keywords: Mapping[str, object]
    ) -> None:
        own = [*game.start_fields, *game.deal_fields]
        options = {name: value for name, value in keywords.items() if name not in own}
        if options:
            refuse_unknown(options, [*own, *option_names(game)])
        in_force = read_rules(game, rules, options)
        self._game: Final = game
        self.rules: Final = in_force
        self._given: Final = None if hands is None else KnownCards(game.pack, hands)
        self._keywords: Final = keywords
        self._common: Final = _common_start(game, in_force, keywords)
        self._fields: Final = read_fields(game, keywords)

    def deal(self, seed: str) -> Any:
        """Return the first state of the match. The *seed* also draws any lots of its start."""
        game, rules, known = self._game, self.rules, self._given
        sizes = () if known is None else known.sizes
        start = game._start(rules, self._common, self._keywords, seed, sizes)
        hands = _checked(game, rules, start, known)
        return begin_deal(game, rules, start, seed, hands, self._fields)


def start_match(
    game: Any, rules: object, seed: Seed | None, hands: GivenHands | None, /, **keywords: object
) -> Any:
    """Return the first state of a match. *keywords* are options, start fields and deal fields."""
    text = match_seed(seed)
    return Opening(game, rules, hands, keywords).deal(text)
