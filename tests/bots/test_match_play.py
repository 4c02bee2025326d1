"""Near the target ``Search`` counts who wins, and in pairs the challenger is a pair."""

import pytest

from cardrules import CardRulesError, bots, new_game, position, view
from cardrules.cards import FRENCH


def values(state):
    found = bots.Search(40, seed=1).values(view(state, state.turn))
    return {str(action): value for action, value in found.items()}


def queen_or_no_queen(scores):
    """Seat 0 takes the queen and then a heart, or leaves them both to seat 3."""
    hands, trick = ["2S AS", "4C", "5C", "2H"], "3S 4S QS"
    rest = FRENCH.cards(FRENCH) - " ".join([*hands, trick])
    voids = [[], [], [], ["clubs"]]
    return position(
        "hearts", hands=hands, turn=0, trick=trick, played=rest, voids=voids, scores=scores
    )


def test_far_from_the_target_hearts_values_are_the_deal_s_payoffs():
    assert values(queen_or_no_queen([10, 0, 20, 30])) == {"play 2S": 0, "play AS": -14}


def test_a_seat_takes_the_queen_to_keep_a_lost_match_alive():
    found = values(queen_or_no_queen([10, 0, 20, 90]))
    assert list(found) == ["play AS", "play 2S"]
    assert found["play 2S"] == pytest.approx(-26)


def test_the_leader_ends_the_match():
    assert values(queen_or_no_queen([0, 10, 20, 90]))["play 2S"] == 0


@pytest.mark.parametrize(("score", "worth"), [(0, 1), (29, 11)])
def test_a_last_trick_of_terceti_is_worth_a_point_or_the_canto(score, worth):
    hands = ["3o", "", "", ""]
    state = position("terceti", hands=hands, turn=0, trick="4o 5o 6o", scores=[score] * 4)
    assert values(state) == {"play 3o": worth}


def test_partners_gain_more_than_one_seat_does():
    alone, together = (
        bots.duel("terceti", bots.simple, bots.Random(1), 30, seed=1, partners=partners)
        for partners in (False, True)
    )
    assert together.margin > alone.margin > 0
    assert bots.duel("terceti", bots.simple, bots.simple, 2, partners=True).margin == 0


def test_partners_need_a_game_of_pairs():
    with pytest.raises(CardRulesError, match="played in pairs, and Hearts is not"):
        bots.duel("hearts", bots.simple, bots.simple, 1, partners=True)


def test_near_the_target_a_shooter_weighs_both_moons():
    taken, options = [FRENCH.cards(FRENCH), "", "", ""], {"moon": "choice"}
    scores = [80, 20, 50, 80]  # to add would end the match, with seat 1 the winner
    state = position("hearts", hands=[""] * 4, turn=0, taken=taken, scores=scores, **options)
    assert list(values(state)) == ["moon subtract", "moon add"]


def test_short_of_the_canto_a_lead_is_worth_more_than_half_of_it():
    def worth(ours, theirs):
        table = {"hands": ["3o", "", "", ""], "turn": 0, "trick": "4o 5o 6o"}
        return values(position("terceti", scores=[ours, theirs] * 2, **table))["play 3o"]

    assert 0 < worth(10, 20) < worth(19, 20) == 5.5 < worth(25, 20) < 11


def test_an_instant_win_is_worth_its_stakes():
    hands = ["2S 2C 2D 2H 3S 4S 5C 7D 9H JS", None, None, None]
    assert values(new_game("samloc", "common", seed=1, hands=hands)) == {"instant_win": 60}
