"""Where unseen cards may lie: a matching of cards to places, kept whole as clues arrive."""

from cardrules.cards import Dice
from cardrules.cards.masks import Mask, bit, count


class Layout:
    """Places of fixed size, such as hands: the cards each may hold, and one way to fill them.

    Cards are masks, and so are sets of places.
    """

    def __init__(self, allowed: list[int], holds: list[int]) -> None:
        self.allowed = allowed
        self.holds = holds

    def copy(self) -> "Layout":
        """Return a layout that can be narrowed apart from this one."""
        return Layout(list(self.allowed), list(self.holds))

    def confine(self, cards: Mask, places: Mask) -> bool:
        """Keep *cards* within *places*. If no layout can, change nothing and return false."""
        allowed, holds = list(self.allowed), list(self.holds)
        gaps = [0] * len(holds)
        homeless: Mask = 0
        for place in range(len(holds)):
            if not places & bit(place):
                evicted: Mask = holds[place] & cards
                allowed[place] &= ~cards
                holds[place] &= ~cards
                gaps[place] = count(evicted)
                homeless |= evicted
        while homeless:
            if not _house(homeless & -homeless, allowed, holds, gaps):
                return False
            homeless &= homeless - 1
        self.allowed, self.holds = allowed, holds
        return True

    def possible(self) -> list[int]:
        """Return, for each place, the cards that it holds in at least one layout."""
        possible = []
        for place in range(len(self.holds)):
            # A card can come in if a chain of moves from here refills the place that it left.
            reached = [place]
            cards = 0
            for source in reached:
                cards |= self.holds[source] & self.allowed[place]
                for other in range(len(self.holds)):
                    if self.holds[source] & self.allowed[other] and other not in reached:
                        reached.append(other)
            possible.append(cards)
        return possible

    def mix(self, dice: Dice) -> None:
        """Move to a random layout, by housing all the cards again in a random order."""
        pile, gaps = _shuffled(sum(self.holds), dice), [int(count(held)) for held in self.holds]
        self.holds = [0] * len(gaps)
        for card in pile:
            _house(card, self.allowed, self.holds, gaps)


def _shuffled(cards: Mask, dice: Dice) -> list[int]:
    return dice.shuffle([1 << index for index in range(52) if cards & bit(index)])


def _house(card: Mask, allowed: list[int], holds: list[int], gaps: list[int]) -> bool:
    """Put *card* in a place, shifting others along a shortest chain that ends in a gap."""
    came_from = {place: -1 for place in range(len(holds)) if allowed[place] & card}
    queue = list(came_from)
    for place in queue:
        if gaps[place]:
            gaps[place] -= 1
            while came_from[place] >= 0:
                source = came_from[place]
                movable = holds[source] & allowed[place]
                holds[source] ^= movable & -movable
                holds[place] ^= movable & -movable
                place = source
            holds[place] |= card
            return True
        for other in range(len(holds)):
            if other not in came_from and holds[place] & allowed[other]:
                came_from[other] = place
                queue.append(other)
    return False


def open_layout(cards: Mask, sizes: list[int], dice: Dice) -> Layout:
    """Return a random layout in which any of *cards* may be in any place."""
    pile, holds = _shuffled(cards, dice), []
    for size in sizes:
        holds.append(sum(pile[:size]))
        del pile[:size]
    return Layout([int(cards)] * len(sizes), holds)
