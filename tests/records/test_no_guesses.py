"""No report names a card, a seat or an amount that the validator only guessed."""

import json
import random
import re

import pytest
from hypothesis import given, settings, strategies as st
from playing import CARD, GAMES, random_states

from cardrules import hearts
from cardrules.cards import FRENCH, SPANISH
from cardrules.records import dumps, validate

NAMES = ["Anh", "Biel", "Chi", "Dolors"]
NAME = re.compile("|".join(NAMES))
LANGUAGES = ("en", "vi", "ca")
NAMED_BY_THE_RULES = {"hearts": {"2C"}, "terceti": {"5o"}, "phom": set(), "samloc": set()}


def cards_in(game, sentence):
    pack = SPANISH if game == "terceti" else FRENCH
    in_words = {str(card) for card in pack if re.search(rf"\b{card.describe()}\b", sentence)}
    return in_words | set(CARD.findall(sentence))


def played(game, seed, passing="hold"):
    """The record of one whole deal, under names. Only Hearts has *passing*."""
    rules = hearts.Rules(passing=[passing]) if game == "hearts" else "default"
    end = random_states(game, seed, rules)[-1]
    record = json.loads(dumps(end, include_seed=False))
    return record | {"seats": NAMES}


def unseated(actions):
    return [action.split(" ", 1)[1] for action in actions]


def spoil(record, rng):
    """Make one thing wrong in a record of one deal."""
    deal = record["deals"][0]
    actions = deal["actions"]
    at = rng.choice([0, rng.randrange(min(9, len(actions))), rng.randrange(len(actions))])
    seat, action = actions[at].split(" ", 1)
    match rng.randrange(5):
        case 0:
            actions[at:] = [f"{(int(seat) + rng.randint(1, 3)) % 4} {action}"]
        case 1:
            actions[at:] = [f"{seat} {rng.choice(unseated(actions))}"]
        case 2:
            verb = "discard" if record["game"] == "phom" else "play"
            actions[at:] = [f"{seat} {verb} {rng.choice(deal['hands'][int(seat)].split())}"]
        case 3:
            del actions[at + 1 :]
        case 4:
            deal["points"] = [1000, -1000, 1000, -1000]


def hidden(record, rng):
    deal = dict(record["deals"][0])
    deal.pop("stock", None)
    deal["hands"] = [hand if rng.random() < 0.2 else None for hand in deal["hands"]]
    if rng.random() < 0.5:  # the last may be the one with a wrong seat
        deal["actions"] = unseated(deal["actions"][:-1]) + deal["actions"][-1:]
    return record | {"deals": [deal]}


@pytest.mark.parametrize("game", GAMES)
@given(seed=st.integers(0, 10**6))
@settings(deadline=None)
def test_what_a_message_names_is_in_the_record_or_true_of_the_real_deal(game, seed):
    rng = random.Random(seed)
    record = played(game, seed, rng.choice(["hold", "left"]))
    spoil(record, rng)
    partial = hidden(record, rng)
    real, report = validate(record), validate(partial)
    said = report.message or ""
    shown = set(CARD.findall(json.dumps(partial["deals"])))
    assert cards_in(game, said) <= shown | NAMED_BY_THE_RULES[game]
    if not report.ok and (report.code, report.action) == (real.code, real.action):
        sentence = re.split(" at action ", said)[0]
        assert report.seat in (None, real.seat)
        assert set(NAME.findall(sentence)) <= set(NAME.findall(real.message))
        assert set(re.findall(r"-?\d+", sentence)) <= set(re.findall(r"-?\d+", real.message))


@pytest.mark.parametrize("game", GAMES)
@given(seed=st.integers(0, 10**6))
@settings(deadline=None)
def test_no_player_is_named_where_nothing_tells_the_seats(game, seed):
    record = played(game, seed)
    spoil(record, random.Random(seed))
    actions = unseated(record["deals"][0]["actions"])
    actions = actions[: next((n for n, a in enumerate(actions) if a.startswith("ask")), None)]
    record |= {"start": None, "deals": [{"actions": actions, "points": [1000, -1000] * 2}]}
    report = validate(record)
    assert (report.seat, report.state) == (None, None)
    for language in LANGUAGES:
        assert not NAME.search(report.describe(language) or "")


def test_the_lowest_card_dealt_is_not_guessed():
    report = validate({"game": "samloc", "deals": [{"actions": ["0 9H"]}]})
    assert (report.verdict, report.code, report.seat) == ("invalid", "opening_card_missing", 0)
    assert report.message == "the first play must contain the lowest card dealt"
    assert not any(re.search(r"\d", report.describe(language)) for language in LANGUAGES)


def test_who_is_to_lead_after_an_unseen_pass_is_not_guessed():
    passes = [f"{seat} pass ?? ?? ??" for seat in range(4)]
    report = validate({"game": "hearts", "deals": [{"actions": passes}, {"actions": []}]})
    assert report.message == "the deal stops before its end, with seat ? to act"


def test_a_whole_deal_with_no_seats_says_that_nothing_tells_who_led():
    record = played("hearts", 1)
    record["deals"] = [{"actions": unseated(record["deals"][0]["actions"])}]
    report = validate(record)
    assert (report.verdict, report.state) == ("consistent", None)
    assert [what for what in report.unchecked if "nothing tells who led" in what]


@pytest.mark.parametrize("seats", [NAMES, None])
@pytest.mark.parametrize("key", ["points", "totals"])
def test_points_that_no_seating_gives_are_refused_without_a_score(seats, key):
    record = played("hearts", 1)
    deal = {"actions": unseated(record["deals"][0]["actions"]), key: [23, 1, 1, 1]}
    report = validate(record | {"seats": seats, "deals": [deal]})
    assert (report.verdict, report.code, report.state) == ("invalid", "wrong_points", None)
    assert not any(re.search(r"\d", report.describe(language)) for language in LANGUAGES)


def test_a_score_that_is_only_assumed_is_not_shown():
    deals = [{"points": [3, None, None, 8]}, {"points": [26, 0, 26, 26], "totals": [9, 9, 9, 9]}]
    assert "from 3, ?, ?, 8 to" in validate({"game": "hearts", "deals": deals}).message
