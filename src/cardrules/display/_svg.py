"""Pictures of cards, views and states."""

from collections.abc import Iterable

from cardrules._checks import boolean, listed
from cardrules._errors import wrong_type
from cardrules._language import Names, language_of, read_names
from cardrules.cards import Card
from cardrules.core import State, View, find_game
from cardrules.display._blocks import Block, column, document, short_names
from cardrules.display._cards import face_up, fan
from cardrules.display._scene import scene_of
from cardrules.display._table import LANDSCAPE, PORTRAIT, table

_LONGEST_FAN, _LONGEST_FAN_IN_PORTRAIT = 20, 14


def svg(
    value: Card | Iterable[Card] | View | State,
    *,
    language: str = "en",
    names: Names | None = None,
    portrait: bool = False,
) -> str:
    """Return a picture of a card, some cards, a view or a state, as SVG.

    A view is drawn with its seat at the bottom, and shows only what that seat knows. A
    state is drawn with every hand open. Cards that cannot be played are dimmed, with the
    reason as a tooltip in *language*. Seats go by any *names*. A table is 960 px wide, or
    with *portrait* 390 px, for a phone, and keeps one height through a deal.

    >>> from cardrules.cards import SPANISH
    >>> "<title>rei de copes</title>" in svg(SPANISH.card("12c"), language="ca")
    True
    """
    language, called = language_of(language), short_names(read_names(names))
    plan = PORTRAIT if boolean("portrait", portrait) else LANDSCAPE
    if isinstance(value, (View, State)):
        scene = scene_of(value, language, called)
        drawn = table(scene, language, plan, find_game(value.game).shows_hands)
        return document(drawn, f"{scene.heading}: {scene.status}")
    cards = _cards(value)
    longest = _LONGEST_FAN_IN_PORTRAIT if portrait else _LONGEST_FAN
    length = len(cards[0].pack) // 4 if len(cards) > longest else longest
    faces = [face_up(card, language) for card in cards]
    rows = column([fan(faces[at : at + length], step=24) for at in range(0, len(faces), length)], 6)
    label = ", ".join(card.describe(language) for card in cards)
    return document(rows if cards else Block(1, 1), label)


def _cards(value: object) -> tuple[Card, ...]:
    if isinstance(value, Card):
        return (value,)
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise wrong_type("value", "a Card, some Cards, a view or a state", value)
    cards = listed("cards", value)
    for card in cards:
        if not isinstance(card, Card):
            raise wrong_type("each card", "a Card", card)
    return cards
