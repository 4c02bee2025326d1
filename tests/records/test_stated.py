"""A save states its rules, and a deal has a limit on its length."""

import pytest
from playing import GAMES, random_states

import cardrules
from cardrules.records import dumps, validate


@pytest.mark.parametrize("game", GAMES)
def test_no_flag_overrides_the_rules_of_a_save(game):
    for state in (cardrules.new_game(game, seed=2), random_states(game, 2, deals=2)[-1]):
        flags = [{"preset": preset} for preset in getattr(cardrules, game).PRESETS]
        for flag in [*flags, {"rules": {"players": 3}}]:
            report = validate(dumps(state), **flag)
            assert (report.verdict, report.state) == ("valid", state)
            assert validate(dumps(state, seat=0), **flag).ok


@pytest.mark.parametrize(("key", "entry"), [("actions", "2C"), ("tricks", "2C 3C 4C 5C")])
def test_a_deal_past_the_limit_is_refused_before_any_of_it_is_read(key, entry):
    def report(count):
        return validate({"game": "hearts", "deals": [{key: [entry] * count}]})

    assert report(10_000).verdict == "invalid"
    past = report(10_001)
    assert (past.verdict, past.code, past.deal, past.action) == ("unreadable", "too_large", 1, None)
    assert past.message == f"the deal has more than 10,000 {key}"


@pytest.mark.parametrize("cards", ["2C " * 3_334, ["2C"] * 10_001], ids=["text", "list"])
def test_cards_past_the_limit_are_refused(cards):
    for game, deal in [
        ("hearts", {"tricks": [cards]}),
        ("hearts", {"hands": [cards, None, None, None]}),
        ("hearts", {"hands": cards}),
        ("phom", {"stock": cards}),
    ]:
        assert validate({"game": game, "deals": [deal]}).code == "too_large"
