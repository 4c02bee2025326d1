"""How an illegal action is explained, and the refusals that every game shares."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal

import attrs

from cardrules._errors import CardRulesError
from cardrules._language import Names, Phrase
from cardrules.core._values import plain


@attrs.frozen
class Refusal:
    """A rule that an action can break: its stable code and its sentence in each language.

    Call it with the sentence's fields to get a :class:`~cardrules.Violation`. A language left
    out reads as English. ``rests_on`` says what one must see to know that the rule was broken:
    the ``"table"`` alone, the acting seat's ``"hand"``, or the whole ``"deal"``.
    """

    code: str
    en: str
    vi: str = ""
    ca: str = ""
    rests_on: Literal["table", "hand", "deal"] = "table"

    def __call__(self, **params: object) -> "Violation":
        return Violation(self, tuple(params.items()))


def _as_data(params: Iterable[tuple[str, object]], language: str = "en") -> dict[str, Any]:
    return {name: plain(value, language) for name, value in params}


@attrs.frozen(repr=False)
class Violation:
    """Why an action is illegal. It tells nothing that the acting seat may not know."""

    # Equal by its data, so that one read back from JSON, without its sentences, is equal.
    _refusal: Refusal = attrs.field(eq=lambda refusal: refusal.code)
    _params: tuple[tuple[str, object], ...] = attrs.field(eq=_as_data, hash=False)

    @property
    def code(self) -> str:
        """A name for the rule that never changes, such as ``must_follow_suit``."""
        return self._refusal.code

    @property
    def params(self) -> Mapping[str, object]:
        """The seats, cards and numbers that the sentence names."""
        return MappingProxyType(dict(self._params))

    @property
    def message(self) -> str:
        """The sentence in English."""
        return self.describe()

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        phrase = Phrase(self._refusal.en, self._refusal.vi, self._refusal.ca)
        return phrase.describe(language, **{"names": names, **self.params})

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return the violation as JSON-safe data: its ``code``, ``params`` and ``message``."""
        params, message = _as_data(self._params, language), self.describe(language, names=names)
        return {"code": self.code, "params": params, "message": message}

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Violation {self.code}: {self.message}>"


class IllegalAction(CardRulesError):
    """Raised by :func:`apply` for an action that is not legal."""

    def __init__(self, violation: Violation) -> None:
        super().__init__(violation)
        self.violation = violation
        """The rule that was broken."""

    @property
    def code(self) -> str:
        """The violation's code."""
        return self.violation.code


SPECTATOR = Refusal(
    "spectator",
    "a spectator cannot act",
    "người xem không được chơi",
    "un espectador no pot jugar",
)
NO_SUCH_SEAT = Refusal(
    "no_such_seat",
    "there is no such seat: the seats are 0 to {last}",
    "không có nhà này: các nhà được đánh số từ 0 đến {last}",
    "aquest jugador no existeix: els jugadors van del 0 al {last}",
)
MATCH_OVER = Refusal(
    "match_over",
    "the match is over",
    "trận đấu đã kết thúc",
    "la partida s'ha acabat",
)
DEAL_OVER = Refusal(
    "deal_over",
    "the deal is over",
    "ván này đã kết thúc",
    "el joc s'ha acabat",
)
DEAL_NOT_OVER = Refusal(
    "deal_not_over",
    "the deal is not over yet",
    "ván này chưa kết thúc",
    "el joc encara no s'ha acabat",
)
UNKNOWN_ACTION = Refusal(
    "unknown_action",
    "that is not an action of {game}",
    "{game} không có nước đi này",
    "aquesta acció no és de {game}",
)
CARD_REPEATED = Refusal(
    "card_repeated",
    "{cards} is named twice",
    "lá {cards} được nêu hai lần",
    "hi ha una carta repetida: {cards}",
)
NOT_YOUR_TURN = Refusal(
    "not_your_turn",
    "it is seat {turn}'s turn, not seat {seat}'s",
    "đang là lượt của nhà {turn}, không phải nhà {seat}",
    "li toca al jugador {turn}, no al jugador {seat}",
)
CARD_NOT_HELD = Refusal(
    "card_not_held",
    "seat {seat} does not hold {cards}",
    "nhà {seat} không có {cards}",
    "el jugador {seat} no té {cards}",
    rests_on="hand",
)
MUST_FOLLOW_SUIT = Refusal(
    "must_follow_suit",
    "seat {seat} must follow {suit}",
    "nhà {seat} phải theo chất {suit}",
    "el jugador {seat} ha de servir {suit}",
    rests_on="hand",
)
CARD_NOT_PLAYABLE = Refusal(
    "card_not_playable",
    "seat {seat} may not play the {card} now",
    "bây giờ nhà {seat} không được đánh {card}",
    "el jugador {seat} ara no pot tirar {card:el}",
    rests_on="hand",
)
NO_ACTION_WITH_CARDS = Refusal(
    "no_action_with_cards",
    "no legal action uses just {cards}",
    "không có nước đi hợp lệ nào chỉ gồm {cards}",
    "cap acció legal no fa servir només {cards}",
    rests_on="hand",
)
ALREADY_ANSWERED = Refusal(
    "already_answered",
    "seat {seat} has already answered",
    "nhà {seat} đã trả lời rồi",
    "el jugador {seat} ja ha respost",
)
NOT_ASKED = Refusal(
    "not_asked",
    "seat {seat} is not asked in this round",
    "vòng này không hỏi nhà {seat}",
    "en aquesta ronda no es demana res al jugador {seat}",
)
CALLS_FIRST = Refusal(
    "calls_first",
    "no card is played until every seat asked has answered",
    "chưa được đánh khi còn nhà chưa trả lời",
    "no es tira cap carta fins que tothom hagi respost",
)
NO_DEAL_FITS = Refusal(
    "no_deal_fits",
    "no deal of the unknown cards makes this action and those before it all legal",
    "không có cách chia các lá chưa biết nào để nước này và các nước trước đều hợp lệ",
    "cap repartiment de les cartes desconegudes no fa legals aquesta acció i les anteriors",
    rests_on="deal",
)
NOT_ALLOWED_NOW = Refusal(
    "not_allowed_now",
    "seat {seat} may not do that now: {action}",
    "bây giờ nhà {seat} không được làm vậy: {action}",
    "el jugador {seat} ara no pot fer això: {action}",
    rests_on="hand",
)
