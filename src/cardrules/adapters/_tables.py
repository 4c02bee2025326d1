"""Many episodes, stepped together and written into flat buffers."""

from typing import Any

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small


def step_all(episodes: list[Episode], picks: list[Any]) -> tuple[list[Episode], list[int]]:
    """Return each table's episode after its pick, and the tables whose deal that ended."""
    after: list[Episode] = []
    done: list[int] = []
    try:
        for table in range(len(episodes)):
            episode = episodes[table].after(picks[table])
            after.append(episode)
            if episode.state._is_deal_over:
                done.append(table)
    except CardRulesError as error:
        raise CardRulesError(f"table {len(after)}: {error}") from None
    except TypeError as error:
        raise TypeError(f"table {len(after)}: {error}") from error
    return after, done


def observe_all(coder: Coder, episodes: list[Episode]) -> tuple[bytearray, bytearray, bytearray]:
    """Return the observations, the masks and the seats to act, table after table."""
    count: Small = len(episodes)
    size: Small = len(coder.highs)
    ids: Small = len(coder.names)
    rows, masks, seats = bytearray(count * size), bytearray(count * ids), bytearray(count)
    row = coder.row_into(rows)
    table: Small
    for table in range(count):
        episode = episodes[table]
        state = episode.state
        coder.observe(state, state._turn, episode.picks, row, table * size)
        episode.write_mask(masks, table * ids)
        seats[table] = state._turn
    return rows, masks, seats
