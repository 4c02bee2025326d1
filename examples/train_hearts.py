"""Trains a Hearts policy on VectorEnv, with NumPy alone, and tries it on other deals.

python examples/train_hearts.py --seconds 60        # by self-play, and tried on random seats
python examples/train_hearts.py --opponents simple  # against these, and tried on them
"""

import argparse
import time
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules.adapters.vector import Batch, VectorEnv

Array: TypeAlias = NDArray[Any]
RATE = 0.02


def chances(weights: Array, batch: Batch) -> Array:
    """Return the policy at every table: a softmax of one linear layer, over the legal ids."""
    logits = np.where(batch.mask, batch.observation @ weights, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    policy: Array = odds / odds.sum(axis=1, keepdims=True)
    return policy


def choose(odds: Array, rng: np.random.Generator) -> Array:
    """Draw an id for every table, in proportion to its *odds*."""
    totals = odds.cumsum(axis=1, dtype=np.float64)
    ids: Array = (totals > rng.random((len(odds), 1)) * totals[:, -1:]).argmax(axis=1)
    return ids


def gradient(env: VectorEnv, weights: Array, rng: np.random.Generator) -> Array:
    """Play a deal at every table, and return the slope of the payoffs by REINFORCE."""
    batch, steps = env.reset(), []
    while not batch.done.any():  # these deals all take the same number of picks
        policy = chances(weights, batch)
        ids = choose(policy, rng)
        steps.append((batch, (ids[:, None] == np.arange(policy.shape[1])) - policy))
        batch = env.step(ids)
    gain = batch.rewards - batch.rewards.mean(axis=1, keepdims=True)
    slope = np.zeros_like(weights)
    for seen, surprise in steps:
        slope += seen.observation.T @ (surprise * np.take_along_axis(gain, seen.seat[:, None], 1))
    return slope


def train(seconds: float, tables: int, seed: int, opponents: str | None = None) -> Array:
    """Return the weights after so many seconds, and at least one step, of RMSProp."""
    env = VectorEnv("hearts_v0", tables, opponents=opponents, seed=seed, dtype="float32")
    rng, batch, end = np.random.default_rng(seed), env.reset(), time.monotonic() + seconds
    weights = np.zeros((batch.observation.shape[1], batch.mask.shape[1]), np.float32)
    spread = gradient(env, weights, rng) ** 2
    while True:
        slope = gradient(env, weights, rng)
        spread = 0.95 * spread + 0.05 * slope**2
        weights += RATE * slope / (np.sqrt(spread) + 1)
        if time.monotonic() >= end:
            return weights


def margin(weights: Array, deals: int, seed: int, opponents: str = "random") -> tuple[float, float]:
    """Return the policy's points a deal ahead of three *opponents*, and its 95% error."""
    env = VectorEnv("hearts_v0", deals, opponents=opponents, seed=f"test {seed}", dtype="float32")
    batch = env.reset()
    mine = batch.seat  # once the deal is done, batch.seat is that of the next one
    while not batch.done.any():
        batch = env.step(chances(weights, batch).argmax(axis=1))
    own = batch.rewards[np.arange(deals), mine]
    ahead = own - (batch.rewards.sum(axis=1) - own) / 3
    return float(ahead.mean()), float(1.96 * ahead.std(ddof=1) / np.sqrt(deals))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long to train")
    parser.add_argument("--tables", type=int, default=256, help="the deals in one step of training")
    parser.add_argument("--deals", type=int, default=4000, help="the deals of the test")
    parser.add_argument("--opponents", choices=["simple", "random"], help="in place of self-play")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    weights = train(given.seconds, given.tables, given.seed, given.opponents)
    opponents = given.opponents or "random"
    mean, error = margin(weights, given.deals, given.seed, opponents)
    interval = f"95% interval {mean - error:+.2f} to {mean + error:+.2f}"
    print(f"{mean:+.2f} points a deal ahead of {opponents} seats ({interval})")


if __name__ == "__main__":
    main()
