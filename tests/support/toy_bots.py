"""Bots for tests, in a module that worker processes can import."""

import random


def first(seen):
    return seen.legal_actions[0]


def last(seen):
    return seen.legal_actions[-1]


def cheat(seen):
    """Plays the first card that it may not."""
    return f"play {seen.unplayable[0][0]}" if seen.unplayable else first(seen)


class Dicing:
    """A bot whose state lies in a mutable object of its own."""

    def __init__(self):
        self.rng = random.Random(0)

    def __call__(self, seen):
        return str(self.rng.choice(seen.legal_actions))
