"""Redraws the pictures in docs/_static. Run it after changing how anything is drawn."""

from pathlib import Path
from typing import Any

import cardrules
from cardrules import display

# For each game: a seed, how many actions to take, and the language.
POSITIONS = {
    "hearts": (34, 15, "en"),
    "terceti": (21, 15, "ca"),
    "phom": (11, 48, "vi"),
    "samloc": (9, 11, "vi"),
}
NAMES = ["Lan", "Minh", "Chi", "Dũng"]


def _boldness(action: str) -> tuple[bool, int, str]:
    return action == "eat", len(action), action


def picture(game: str, seed: int, plies: int, language: str, **style: Any) -> str:
    """Return the view of the seat to act, some way into a deal."""
    state = cardrules.new_game(game, seed=seed)
    while state.ply < plies:
        actions = [str(action) for action in cardrules.legal_actions(state)]
        state = cardrules.apply(state, max(set(actions) - {"sam"}, key=_boldness))
    return display.svg(cardrules.view(state, state.turn), language=language, **style) + "\n"


def pictures() -> dict[Path, str]:
    """Return each file with what it should hold."""
    folder = Path(__file__).parent / "_static"
    drawn = {folder / f"{game}.svg": picture(game, *rest) for game, rest in POSITIONS.items()}
    portrait = picture("phom", *POSITIONS["phom"], names=NAMES, portrait=True)
    return {**drawn, folder / "phom-portrait.svg": portrait}


if __name__ == "__main__":
    for path, svg in pictures().items():
        path.write_text(svg, encoding="utf-8", newline="\n")
