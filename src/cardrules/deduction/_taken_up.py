"""The detective of a deal that is taken up as a position, in a game with no stock."""

from cardrules.core import Secrets, tables_to
from cardrules.deduction._detective import Detective, Log, detective_of
from cardrules.deduction._following import Deed, follow
from cardrules.deduction._trick_clues import TrickDetective
from cardrules.deduction._trick_turns import turns
from cardrules.kit._tricks import Tricks


class PositionDetective(TrickDetective):
    """Each seat held what it played, and in a trick game no card that would have forbidden it."""

    ends_match, starts_after = Detective.ends_match, Detective.starts_after

    @classmethod
    def plays(cls, log: Log) -> list[Deed]:
        return turns(log.steps, log.blank_table())[0]

    def gather(self) -> None:
        (TrickDetective if issubclass(self.log.game.table, Tricks) else Detective).gather(self)

    def hands_only_shrink(self, secrets: Secrets, reach: int) -> bool:
        """Nor is a refusal any proof after an announcement that was guessed."""
        if not super().hands_only_shrink(secrets, reach):
            return False
        last = follow(self.log.blank_table(), self.log.steps[:reach], lambda t: t.look(secrets))[1]
        return not any(self.unsure) or not any(table._told for table in tables_to(last))


def detective_for(log: Log) -> type[Detective]:
    """Return the class that works out the unknown cards of a log.

    Where there is no stock, a game's own assumes a whole deal.
    """
    is_served = "position" not in log.fields or log.game.has_stock
    return detective_of(log.game) if is_served else PositionDetective
