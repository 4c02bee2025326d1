import attrs
import pytest

from cardrules import CardRulesError, core
from cardrules.cards import FRENCH, Dice, RankOrder, Suit, draw_lot, masks
from cardrules.hearts import Play
from cardrules.kit import _options
from cardrules.kit._action_tables import CardActions, SetActions


def test_an_action_table_lists_by_suit_and_then_by_rank():
    table = CardActions(RankOrder(FRENCH, [*range(2, 14), 1]), Play)
    listed = table.of(FRENCH.cards("AS 2S AC KC 5H").mask)
    assert listed == tuple(map(Play, ["KC", "AC", "5H", "2S", "AS"]))
    assert (table.of(0), table.one(FRENCH.card("QS").mask)) == ((), Play("QS"))


def test_an_action_table_follows_any_order_of_ranks():
    order = RankOrder(FRENCH, [13, 7, 8, 2, 12, 1, 3, 4, 11, 10, 9, 6, 5])
    table, dice = CardActions(order, str), Dice(1)
    for number in range(53):
        cards = FRENCH.from_mask(dice.some(FRENCH.mask, number))
        listed = sorted(cards, key=lambda card: (card.index // 13, order.ranks.index(card.rank)))
        assert table.of(cards.mask) == tuple(map(str, listed))


def test_no_more_actions_are_kept_than_the_limit():
    made = []
    actions = SetActions(FRENCH, lambda cards: made.append(cards.mask) or str(cards), 2)
    assert [actions.of(mask) for mask in (1, 1, 2, 3, 1)] == ["AC", "AC", "2C", "AC 2C", "AC"]
    assert made == [1, 2, 3, 1]


def test_options_check_their_values_and_name_themselves():
    @attrs.frozen(kw_only=True)
    class Rules(core.Rules):
        bonus: int | None = _options.stake_or_none()
        places: tuple = _options.stakes((1, 2))
        order: tuple = _options.cycle(("up", "down"), [])

    assert Rules(places=[3, 4], order=["down"]).to_dict() == {
        "bonus": None,
        "places": [3, 4],
        "order": ["down"],
    }
    for name, value in (("bonus", -1), ("places", [1]), ("order", []), ("order", ["left"])):
        with pytest.raises(CardRulesError, match=name):
            Rules(**{name: value})


def test_masks_agree_with_sets():
    dice = Dice(1)
    for _ in range(200):
        mask = dice.some(FRENCH.mask, 1 + dice.below(20))
        cards = list(FRENCH.from_mask(mask))
        ranks = [card.rank for card in cards]
        assert (masks.count(mask), masks.index_of(mask)) == (len(cards), cards[0].index)
        assert masks.suits_of(mask) == sum(map(FRENCH.suit_mask, {card.suit for card in cards}))
        for times in range(1, 5):
            held = {rank for rank in ranks if ranks.count(rank) >= times}
            wanted = sum(map(masks.of_rank, held))
            assert masks.in_every_suit(masks.ranks_held(mask, times)) == wanted
    assert masks.if_able(FRENCH.cards("2C").mask, FRENCH.suit_mask(Suit.HEARTS)) == 1 << 1


def test_dice_and_lots_follow_their_seed_and_purpose():
    assert Dice(7).roll() == Dice("7").roll() != Dice(7, "other").roll()
    assert {Dice(seed).below(3 << 40) >> 40 for seed in range(30)} == {0, 1, 2}
    assert {draw_lot(seed, "dealer", 4) for seed in range(30)} == {0, 1, 2, 3}
    assert draw_lot(7, "dealer", 1000) == draw_lot("7", "dealer", 1000) != draw_lot(7, "x", 1000)


def test_numpy_sizes_are_dealt():
    numpy = pytest.importorskip("numpy")
    from cardrules.cards import deal

    hands, rest = deal(list(FRENCH), numpy.array([3, 2]), numpy.int8(2))
    assert ([len(hand) for hand in hands], len(rest)) == ([3, 2], 47)


def test_the_named_operators_are_those_of_sets():
    some, more = FRENCH.cards("2C 3C"), FRENCH.cards("3C 4C")
    assert masks.among(some.mask, more.mask) == (some & more).mask
    assert masks.without(some.mask, more.mask) == (some - more).mask
    assert masks.together(some.mask, more.mask) == (some | more).mask
    assert masks.holds(some.mask, more.mask)
    assert not masks.holds_all(some.mask, more.mask)
