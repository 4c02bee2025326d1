"""The example that trains a policy, in runs too short to learn much."""

import re
import sys

import pytest

np = pytest.importorskip("numpy")

import train_hearts  # noqa: E402

from cardrules.adapters import Codec  # noqa: E402


@pytest.mark.parametrize("more", [[], ["--opponents=simple"]])
def test_the_command_reports_a_margin_within_its_interval(more, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train", "--seconds=0", "--tables=4", "--deals=8", *more])
    train_hearts.main()
    mean, low, high = map(float, re.findall(r"[+-][\d.]+", capsys.readouterr().out))
    assert -26 <= mean <= 26
    assert low < mean < high


def test_the_slope_rises_with_the_payoffs():
    class TwoWays:
        """One pick, at which id 0 costs seat 0 a point."""

        def reset(self):
            rows, zeros = np.ones((40, 1), "float32"), np.zeros(40, int)
            return train_hearts.Batch(rows, np.ones((40, 2), bool), zeros, None, zeros > 0)

        def step(self, ids):
            rewards = np.stack([ids - 1, 0 * ids], axis=1)
            return self.reset()._replace(rewards=rewards, done=ids >= 0)

    [(worse, better)] = train_hearts.gradient(TwoWays(), np.zeros((1, 2)), np.random.default_rng(0))
    assert worse < 0 < better


def test_the_margin_is_the_policys_own():
    codec = Codec("hearts_v0")
    ace_high = [(pick - 1) % 13 for pick in range(52)] + [0, 0]
    takes_tricks = np.zeros((1036, 54), "float32")
    takes_tricks[codec.layout["seated"].start] = ace_high
    takes_tricks[codec.layout["is_passing"].start] = -2 * np.array(ace_high)
    mean, error = train_hearts.margin(-takes_tricks, 60, 0)
    assert mean > error > 0
