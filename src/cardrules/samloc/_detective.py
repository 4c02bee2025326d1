"""What the actions of Sâm lốc tell about unseen cards."""

from cardrules import deduction


class Detective(deduction.Detective):
    """A pass tells nothing, so the clues are the cards played."""
