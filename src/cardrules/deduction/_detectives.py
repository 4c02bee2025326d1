"""The detectives that games share: of tricks, a stock, a table's own logs, and a position."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from cardrules.cards import Card, Dice
from cardrules.core import Action, Game, Hidden, Secrets, Table, Violation, owner, seats_from
from cardrules.core._moving import announced, refusal, tables_to
from cardrules.core._refusals import DEAL_OVER, NO_DEAL_FITS
from cardrules.core._secrets import no_shares, share, stock_of, with_laid
from cardrules.deduction import _detective
from cardrules.deduction._detective import Clue, Contradiction, Detective, Log, LoggedStep
from cardrules.deduction._following import Deed, follow, hands_played, turns
from cardrules.kit._tricks import Tricks, ruled_out


def possible_leaders(log: Log) -> list[Log]:
    """Return the log led by the seat on its first play, or by each seat if it names none."""
    players = len(log.hands)
    first = next((step for step in log.steps if step[1].verb == "play"), None)
    if first is not None and first[0] is not None and first[0] < players:
        return [attrs.evolve(log, leader=first[0])]
    if first is None and all(seat is not None for seat, _ in log.steps):
        return [log]
    return [attrs.evolve(log, leader=seat) for seat in range(players)]


def in_play_order(
    kind: "type[TrickDetective]", log: Log, tricks: Sequence[Sequence[Action | None]]
) -> Iterator[tuple[LoggedStep, ...]]:
    """Yield the log's steps and then *tricks* that are listed by seat, for each possible leader.

    The last trick may have gaps, or list only the seats that have played to it.
    """
    players = len(log.hands)
    plays = [at for at, (_, action) in enumerate(log.steps) if action.verb == "play"]
    named = log.steps[plays[0]][0] if plays else None
    for opener in range(players) if named is None else [named]:
        steps = list(log.steps)
        if plays:
            steps[plays[0]] = opener, steps[plays[0]][1]
        _, table = turns([steps[at] for at in plays], kind.first_lead(log, opener % players))
        for trick in tricks:
            seats = seats_from(table.turn, players)
            columns = range(len(trick)) if None in trick else sorted(seats[: len(trick)])
            cards = dict(zip(columns, trick, strict=True))
            played = [(seat, card) for seat in seats if (card := cards.get(seat)) is not None]
            steps += played
            _, table = turns(played, kind.first_lead(log, table.turn))
        yield tuple(steps)


def duties(play: Deed, barring: int) -> list[tuple[int, Violation]]:
    """Return the cards *barring* a play, grouped by the rule that it would break with them."""
    groups = filter(None, (barring & play.table.led, barring & ~play.table.led))
    return [(each, play.table.why_unplayable(play.seat, play.move.mask, each)) for each in groups]


class TrickDetective(Detective):
    """A detective for logs whose ``leader`` is the seat that leads the first trick."""

    @classmethod
    def first_lead(cls, log: Log, leader: int) -> Any:
        """Return a table at which *leader* is to lead the first trick."""
        table: Tricks = log.blank_table()
        table.lead_from(leader)
        return table

    @classmethod
    def plays(cls, log: Log) -> list[Deed]:
        """Return the log's plays, each with its seat, for as long as those can be told."""
        return [] if log.leader is None else turns(log.steps, cls.first_lead(log, log.leader))[0]

    @classmethod
    def rebuilt(cls, log: Log) -> Log | None:
        if log.leader is None or any(isinstance(action, Hidden) for _, action in log.steps):
            return None
        cards = log.game.cards(log.rules).mask
        hands = hands_played(log.steps, cls.first_lead(log, log.leader), cards)
        return None if hands is None else _detective.whole_deal(log, hands)

    @classmethod
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        return bool(log.blank_table().winners(cls.scores_after(log, points)))

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Any]:
        return [log.blank_table()._next_start(cls.scores_after(log, points))]

    def gather(self) -> None:
        self.gather_hands()
        self.gather_plays([1 << seat for seat in range(self.players)])

    def gather_plays(self, places: Sequence[int]) -> None:
        """Note each card played, and what that rules out, given each seat's *places*."""
        plays = self.plays(self.log)
        shown = self._cards_shown(plays)
        for play in plays:
            self.played(play.step, play.seat, play.move.mask, places[play.seat])
            barring = ruled_out(play.table, play.move.mask, self.cards.mask)
            held = barring & shown[play.seat]
            for cards, violation in duties(play, held or barring):
                if held:
                    raise self._belied(Clue(play.step, play.seat, cards, 0, violation))
                self.lacked(play.step, play.seat, cards, places[play.seat], violation)

    def _cards_shown(self, plays: list[Deed]) -> list[int]:
        """Return the cards that each seat plays, but for any that the log has twice."""
        whole = plays and hands_played(self.log.steps, plays[0].table, self.cards.mask)
        shown, twice = [0] * self.players, 0
        for play in plays:
            shown[play.seat] |= play.move.mask
            twice |= play.table.gone & play.move.mask
        return whole or [cards & ~twice for cards in shown]

    def _belied(self, duty: Clue) -> Contradiction:
        """Return the proof that a seat held a card that barred its play: it plays it later."""
        later = enumerate(self.log.steps[duty.step :], duty.step)
        step, card = next((at, move.mask) for at, (_, move) in later if move.mask & duty.cards)
        shown = Clue(step, duty.seat, card, 0)
        return Contradiction(shown, duty, self.as_sets([card])[0], duty.step)


def takers_at(table: Table) -> list[int | None]:
    """Return a detective's ``takers`` for a log that has reached a *table*."""
    draws, places = table._draws, range(table._stock_used)
    return [owner(draws, 1 << at) if draws[0] >> at & 1 else None for at in places]


class StockDetective(Detective):
    """A card that a seat parts with was dealt to it, drawn by it before then, or picked up."""

    most_guesses = 20  # what a few do not meet by chance, such as a hand that may knock, is rare

    def __init__(self, log: Log, dice: Dice) -> None:
        self.stock: tuple[Card | None, ...] = log.fields.get("stock", ())
        self.deeds: list[Deed] = []
        self.table: Table = log.blank_table()
        self.is_refused = False  # whether the table alone forbids the step after the deeds
        self.unrecorded: int | None = None  # the place in the stock of a card turned up unseen
        # Rules trust a move to be legal, so they may raise anything. The replay will refuse it.
        with contextlib.suppress(Exception):
            self._follow(log)
        if self.unrecorded is not None or "stock" in log.defaulted:
            self.doubts = ["a card that was turned up is not recorded"]
        self.takers = takers_at(self.table)
        super().__init__(log, dice)

    def _follow(self, log: Log) -> None:
        announced(self.table, self._turned)
        for at, step in enumerate(log.steps):
            if isinstance(step[1], Hidden):
                return
            deeds, self.table = follow(self.table, [step], self._turned)
            self.is_refused = not deeds
            if self.is_refused:
                return
            self.deeds.append(Deed(at, deeds[0].seat, deeds[0].move, deeds[0].table))

    def _turned(self, table: Table) -> Card:
        place = int(table._turned).bit_length() - 1
        card = self.stock[place] if place < len(self.stock) else None
        if card is None:
            self.unrecorded = place
            raise LookupError("the log does not give the card that is turned up")
        return card

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        """Suppose a turned card that is not recorded: one that fits, or else all the nearest."""
        dice = Dice("", "validate")
        place = cls(log, dice).unrecorded
        if place is None:
            return [log]
        stock = [*log.fields.get("stock", ())]
        stock += [None] * (place + 1 - len(stock))
        terms, named = log.blank_table()._terms, [*stock, *(c for h in log.hands for c in h)]
        shown = {card: at for at, (_, move) in enumerate(log.steps) for card in move.cards}
        free = [card for card in log.game.pack.from_mask(terms.cards) if card not in named]
        refuted: dict[tuple[int, bool], dict[object, Log]] = {}
        for card in sorted(free, key=lambda card: -shown.get(card, len(log.steps))):
            stock[place] = card
            fields = {**log.fields, "stock": tuple(stock)}
            supposed = attrs.evolve(log, fields=fields, defaulted=log.defaulted | {"stock"})
            found = cls(supposed, dice).contradiction
            if found is None:
                return [supposed]
            nearness = found.step, card not in found.cards
            refuted.setdefault(nearness, {})[found.clue.seat, found.violation] = supposed
        return [*refuted[max(refuted)].values()] if refuted else [log]

    def gather(self) -> None:
        self.gather_hands()
        self.gather_stock()
        laid = Secrets(no_shares(), stock_of((), 52))
        for deed in self.deeds:
            seat, move = deed.seat, deed.move
            places = 1 << seat | share(deed.table._draws, seat) << self.players
            self.played(deed.step, seat, move.mask & ~deed.table.hand(seat, laid), places)
            self.deduce(deed, places)
            laid = with_laid(laid, seat, move.mask) if move._face_down else laid
        if self.is_refused:
            named, move = self.log.steps[len(self.deeds)]
            seat = self.table.turn if named is None else named
            why = DEAL_OVER() if self.table.is_over else refusal(self.table, seat, move.mask, move)
            self.refute(len(self.deeds), seat, why or NO_DEAL_FITS())

    def deduce(self, deed: Deed, places: int) -> None:
        """Add what else a deed tells of the cards that its seat had from some *places*."""

    def is_sure(self, seat: int, violation: Violation) -> bool:
        return not self.doubts and super().is_sure(seat, violation)

    def knows_points(self) -> bool:
        return not self.doubts and super().knows_points()


@attrs.frozen
class Logged(Action):
    """An action that is ``meant``, in a spelling that also claims something of a card ``named``.

    Only records have these. No table takes one.
    """

    meant: Action
    named: Card

    def why_false(self, table: Any, secrets: Secrets, seat: int) -> Violation | None:
        """Return why the claim is false, at a *table* that does not plainly forbid the action."""
        raise NotImplementedError


def meant(steps: Sequence[LoggedStep]) -> list[LoggedStep]:
    """Return some steps as a table takes them."""
    return [(seat, a.meant if isinstance(a, Logged) else a) for seat, a in steps]


class Respelling(NamedTuple):
    """A log's ``steps`` in the order of the rules, and the index of each in the log.

    Where one stands for two, ``blamed`` gives the other's index, by the step and a refusal's code.
    """

    steps: list[LoggedStep]
    indexes: list[int]
    blamed: Mapping[tuple[int, str], int] = {}


class LogDetective(Detective):
    """The detective of such a game. Its logs are respelt only if they fail as they stand."""

    @classmethod
    def read_action(cls, text: str) -> Action | None:
        """Return the action in some text that only a log may have."""
        return None

    @classmethod
    def respelt(cls, log: Log) -> Respelling:
        """Return the steps that a log stands for."""
        raise NotImplementedError


class PositionDetective(TrickDetective):
    """Each seat held what it played, and in a trick game no card that would have forbidden it."""

    ends_match, starts_after = Detective.ends_match, Detective.starts_after

    @classmethod
    def plays(cls, log: Log) -> list[Deed]:
        return turns(log.steps, log.blank_table())[0]

    def gather(self) -> None:
        (TrickDetective if issubclass(self.log.game.table, Tricks) else Detective).gather(self)

    def hands_only_shrink(self, secrets: Secrets, reach: int) -> bool:
        """Nor is a refusal any proof after an announcement that was guessed."""
        if not super().hands_only_shrink(secrets, reach):
            return False
        last = follow(self.log.blank_table(), self.log.steps[:reach], lambda t: t.look(secrets))[1]
        return not any(self.unsure) or not any(table._told for table in tables_to(last))


def detective_of(game: Game) -> type[Detective]:
    """Return the class that works out the unknown cards of a game's records."""
    can_run_alone = game.has_stock and game.table.look is Table.look
    kind: type[Detective] = game._detective or (StockDetective if can_run_alone else Detective)
    return kind


def detective_for(log: Log) -> type[Detective]:
    """Return the class that works out the unknown cards of a log.

    Where there is no stock, a game's own assumes a whole deal.
    """
    is_served = "position" not in log.fields or log.game.has_stock
    return detective_of(log.game) if is_served else PositionDetective
