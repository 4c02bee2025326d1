"""Starting a match, and dealing its deals from a seed or from the cards that are given."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeAlias

import attrs

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError, DealError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules.cards import Card, Cards, CardSet, Pack, match_seed
from cardrules.cards._chance import draw_lot, shuffled_indexes, takers_of
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count
from cardrules.core._moving import first_table
from cardrules.core._positions import why_not_held
from cardrules.core._secrets import Secrets, given, no_shares
from cardrules.core._sight import Setup, Sight, next_start, ply_of, state_of
from cardrules.core._terms import Terms
from cardrules.core._values import Rules, Start

Hands: TypeAlias = tuple[CardSet, ...]
Sizes: TypeAlias = tuple[int | None, ...]
GivenHands: TypeAlias = Sequence[Cards | None]
"""Cards for each seat. The seed deals a hand that is ``None``, and each ``??`` in one."""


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


def rules_for(game: Any, rules: object, options: Mapping[str, object], hands: int) -> Any:
    """Return the rules in force for so many *hands*, which a preset takes as its seats."""
    refuse_unknown(options, option_names(game))
    seated = {"players": hands} if isinstance(rules, str) else {}
    in_force = read_rules(game, rules, {**seated, **options})
    if in_force.players != hands:
        raise DealError(f"there are {in_force.players} seats, but {hands} hands")
    return in_force


def option_names(game: Any) -> list[str]:
    """Return the names of a game's options."""
    return [field.name for field in attrs.fields(type(game.presets["default"]))]


def _preset(game: Any, given: str) -> object:
    for name, preset in game.presets.items():
        if given == name or fold_name(given) == fold_name(name):
            return preset
    raise CardRulesError(unknown_name(f"{game.name} preset", given, game.presets))


class Given:
    """What a caller or a record gives for the start of a match.

    ``sizes`` are those of any hands given. ``has_drawn`` says that the seed has decided something.
    """

    def __init__(self, fields: Mapping[str, Any], seed: str, sizes: Sequence[int | None]) -> None:
        self.fields: Final = fields
        self.sizes: Final = sizes
        self.has_drawn = False
        self._seed: Final = seed

    def seat(self, name: str, players: int) -> int | None:
        """Return the seat that a field names, checked, if it is given."""
        value = self.fields.get(name)
        return None if value is None else integer(name, value, 0, players - 1)

    def lot(self, purpose: str, limit: int) -> int:
        """Return a number below *limit*, drawn from the seed."""
        self.has_drawn = True
        return draw_lot(self._seed, purpose, limit)


def read_start(game: Any, rules: Rules, given: Given) -> Start:
    """Return the start with the fields *given*."""
    players, fields = game.players(rules), given.fields
    scores, number = fields.get("scores"), fields.get("deal_number", 1)
    common = Start(
        (0,) * players if scores is None else integers("scores", scores, players),
        integer("deal_number", number, 1, getattr(rules, "max_deals", None)),
    )
    start: Start = game._start(rules, common, given)
    return start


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


class KnownCards:
    """The known cards of each hand, and its size: ``None`` for a hand that is not given."""

    def __init__(self, pack: Pack, given: object) -> None:
        hands: list[CardSet] = []
        sizes: list[int | None] = []
        is_whole = True
        for hand in listed("hands", given):
            mask = pack._usual_hand(hand) if isinstance(hand, str) else NO_CARDS
            cards = [] if mask or hand is None else pack._read(hand)
            hands.append(CardSet(pack, mask or _mask_of(cards, len(hands))))
            sizes.append(None if hand is None else count(mask) + len(cards))
            is_whole = is_whole and len(hands[-1]) == sizes[-1]
        self.hands: Final = tuple(hands)
        self.sizes: Final = tuple(sizes)
        self.is_whole: Final = is_whole


def check_hands(terms: Terms, hands: Hands, sizes: Sizes) -> None:
    """Refuse hands that no deal gives. *sizes* count their unknown cards too, where known."""
    game, wanted = terms.game, terms.sizes
    if len(hands) != len(wanted):
        raise DealError(f"there are {len(wanted)} seats, but {len(hands)} hands")
    dealt = NO_CARDS
    for seat, hand in enumerate(hands):
        if hand._mask & dealt:
            card = next(iter(CardSet(game.pack, hand._mask & dealt)))
            other = [card in held for held in hands].index(True)
            raise DealError(f"{card} is dealt twice, to seat {other} and to seat {seat}")
        if hand._mask & ~terms.cards:
            extra = CardSet(game.pack, hand._mask & ~terms.cards)
            raise DealError(f"seat {seat} is dealt {extra}, not in the pack for {len(wanted)}")
        dealt |= hand._mask
    for seat, size in enumerate(sizes):
        if size is not None and size != wanted[seat]:
            fault = "short" if size < wanted[seat] else "long"
            raise DealError(
                f"seat {seat}'s hand is too {fault}: it has {size} cards, not {wanted[seat]}"
                + game._hand_size_hint(terms.start)
            )


def check_fields(terms: Terms, hands: Hands, fields: Mapping[str, Any]) -> None:
    """Refuse deal fields that cannot go with the rules, or with these cards of the hands."""
    if terms.fields:
        terms.game._check_fields(terms.rules, fields)
    stock = fields.get("stock", ())
    for card in stock:
        if card is not None and not card.mask & terms.cards:
            where = "not in the pack" if terms.position is None else "on the table too"
            raise DealError(f"the stock has {card}, which is {where}")
        for seat, hand in enumerate(hands):
            if card in hand:
                raise DealError(f"{card} is dealt twice, to seat {seat} and to the stock")
    if len(stock) > terms.stock_size:
        room = terms.stock_size
        raise DealError(f"the stock has {len(stock)} cards, but only {room} are left for it")


def begin_deal(
    terms: Terms, setup: Setup, hands: Hands | None, fields: Mapping[str, Any], sizes: Sizes = ()
) -> Any:
    """Return the first state of a deal. The seed deals whatever the *hands* and the stock lack."""
    if hands is not None:
        check_hands(terms, hands, sizes)
    if fields:
        check_fields(terms, hands or (), fields)
    stock = fields.get("stock", ())
    if setup.deal_seed is None:
        secrets = _secrets(terms, setup.seed, terms.start.deal_number, hands or (), stock)
    else:
        secrets = _secrets(terms, setup.deal_seed, 1, (), ())
        _check_dealt(terms, secrets, hands or (), stock)
    table = first_table(terms, secrets)
    if terms.position is not None:
        check_held(table, [int(secrets.dealt(seat)) for seat in range(table.players)])
    return state_of(table, secrets, setup)


def check_held(table: Any, hands: list[int]) -> None:
    """Refuse cards that cannot be in their *hands* at the *table* of a position."""
    for seat, cards in enumerate(hands):
        if fault := why_not_held(table, seat, cards):
            raise DealError(fault)


def _check_dealt(terms: Terms, dealt: Secrets, hands: Hands, stock: Any) -> None:
    """Refuse cards that are not where a deal's own seed has *dealt* them."""
    for seat, hand in enumerate(hands):
        if others := hand._mask & ~dealt.dealt(seat):
            cards = CardSet(terms.game.pack, others)
            raise DealError(f"the deal's seed does not deal {cards} to seat {seat}")
    for place, card in enumerate(stock):
        if card is not None and card.index != dealt._stock[place]:
            raise DealError(f"the deal's seed does not make {card} card {place + 1} of the stock")


def deal_seed_of(seed: object) -> str | None:
    """Return the text of a seed for one deal, if there is one."""
    return None if seed is None else match_seed(seed)


def _secrets(terms: Terms, seed: str, number: int, hands: Hands, top: tuple[Card, ...]) -> Secrets:
    """Deal round the gaps in the hands, from a shuffle of the cards that are not given."""
    dealt, gaps, left, stock = no_shares(), list(terms.sizes), terms.cards, b""
    for seat, hand in enumerate(hands):
        dealt = given(dealt, seat, hand._mask)
        gaps[seat] -= count(hand._mask)
        left &= ~hand._mask
    if top:
        stock, left = bytes([card._index for card in top]), left & ~_mask_of(list(top), "the stock")
    if not sum(gaps) and len(stock) == terms.stock_size:
        return Secrets(dealt, stock)
    pile = shuffled_indexes(terms.cards, seed, number, left)
    takers: list[int] = takers_of(tuple(gaps), 1 if dealt[0] else terms.game._packet)
    for at in range(len(takers)):
        index: Small = pile[at]
        dealt = given(dealt, takers[at], bit(index))
    return Secrets(dealt, stock + bytes(pile[len(takers) :]) if terms.stock_size else stock)


def _deal(terms: Terms, setup: Setup, known: KnownCards | None, fields: Mapping[str, Any]) -> Any:
    hands, sizes = (None, ()) if known is None else (known.hands, known.sizes)
    return begin_deal(terms, setup, hands, fields, sizes)


def deal_after(
    end: Sight, known: KnownCards | None, fields: Mapping[str, Any], seed: str | None
) -> Any:
    """Return the first state of the deal after a finished one, from any *seed* of its own."""
    last = end._table._terms
    terms = Terms(last.game, last.rules, next_start(end), fields, ply_of(end) + 1)
    return _deal(terms, Setup(end._setup.seed, end, seed), known, fields)


class Opening:
    """How a match begins, read once, to be dealt from any number of seeds.

    *keywords* are options, start fields and deal fields.
    """

    def __init__(
        self, game: Any, rules: object, hands: object, keywords: Mapping[str, object]
    ) -> None:
        own = [*game.start_fields, *game.deal_fields, "deal_seed"]
        options = {name: value for name, value in keywords.items() if name not in own}
        if options:
            refuse_unknown(options, [*own, *option_names(game)])
        self._game: Final = game
        self.rules: Final = read_rules(game, rules, options)
        self._known: Final = None if hands is None else KnownCards(game.pack, hands)
        self._keywords: Final = keywords
        self._deal_seed: Final = deal_seed_of(keywords.get("deal_seed"))
        self._fields: Final = read_fields(game, keywords)
        self._terms: Terms | None = None  # those of every deal, unless lots are drawn for them

    def deal(self, seed: str) -> Any:
        """Return the first state of the match. The *seed* also draws any lots of its start."""
        terms, known = self._terms, self._known
        if terms is None:
            given = Given(self._keywords, seed, () if known is None else known.sizes)
            start = read_start(self._game, self.rules, given)
            terms = Terms(self._game, self.rules, start, self._fields)
            self._terms = None if given.has_drawn else terms
        return _deal(terms, Setup(seed, None, self._deal_seed), known, self._fields)


def start_match(
    game: Any, rules: object, seed: object, hands: object, options: dict[str, Any], **fields: object
) -> Any:
    """Return the first state of a match, given the arguments of its ``new_game``."""
    text = match_seed(seed)
    return Opening(game, rules, hands, fields | options).deal(text)
