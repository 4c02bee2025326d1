"""A user's code, for strict mypy. Each ignore marks a mistake that it must catch."""

import random
from typing import assert_never, assert_type

import cardrules
from cardrules import (
    apply,
    bots,
    engine,
    hearts,
    legal_actions,
    next_deal,
    phom,
    records,
    samloc,
    terceti,
    view,
    why_illegal,
)
from cardrules.cards import Card, CardSet


def types_follow_the_game(seats: dict[str, int]) -> None:
    state = hearts.new_game(hearts.Rules(passing=["left"], moon="choice"), seed=7)
    assert_type(legal_actions(state), tuple[hearts.Action, ...])
    assert_type(apply(state, random.choice(legal_actions(state))), hearts.State)
    assert_type(apply(state, "2C", seats.get("ana")), hearts.State)
    assert_type(next_deal(state), hearts.State)
    assert_type(state.previous, hearts.State | None)
    assert_type(state.results[0].shooter, int | None)
    assert_type(view(state, None), hearts.View)
    assert_type(engine.sample_state(view(state, 0)), hearts.State)
    assert_type(why_illegal(state, "2C", seat=1), cardrules.Violation | None)
    assert_type(view(terceti.new_game(), 0).rules, terceti.Rules)
    assert_type(legal_actions(samloc.new_game(), seat=1), tuple[samloc.Action, ...])
    assert_type(phom.lay_down(phom.new_game()), tuple[phom.Action, ...])


def any_game(text: str) -> cardrules.View:
    state = records.loads(text)
    assert_type(state.rules.players, int)
    assert_type(engine.info_key(state, 0), bytes)
    assert_type(state.payoffs, tuple[int, ...])
    assert_type(state.rules.players, int)
    return view(apply(state, legal_actions(state)[0]), 0)


def a_room(state: phom.State, data: dict[str, object]) -> None:
    assert_type(cardrules.reseat(state, [0, None]), phom.State)
    assert_type(cardrules.end_match(state), phom.State)
    assert_type(engine.Sampler(view(state, 0)).draw(), phom.State)
    assert_type(terceti.new_game().rules.players, int)
    assert_type(samloc.new_game("common", players=3), samloc.State)
    for bot in (bots.simple, bots.Search(10), bots.Random(1)):
        apply(state, bot(cardrules.View.from_dict(data)))


def matching_is_exhaustive(action: hearts.Action) -> None:
    match action:
        case hearts.Play(card):
            assert_type(card, Card)
        case hearts.Pass(cards):
            assert_type(cards, CardSet)
        case hearts.Moon() | cardrules.Deal():
            pass
        case _:
            assert_never(action)


def mistakes(state: hearts.State) -> None:
    state.turn = 1  # type: ignore[misc]
    print(state.piles)  # type: ignore[attr-defined]
    print(view(state, 0).hands)  # type: ignore[attr-defined]
    hearts.Rules(moon="both")  # type: ignore[arg-type]
    apply(state, 7)  # type: ignore[arg-type]
