"""``cardrules play``."""

import argparse
import importlib.util

from cardrules.cli._flags import add_language_flag, counting_number
from cardrules.cli._house_rules import add_rule_flags
from cardrules.cli._terminal import complain
from cardrules.core._registry import game_names

NAME = "play"
SUMMARY = "play in the terminal against computer seats"


def add_arguments(command: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    command.epilog = (
        "At the prompt, type an action, only its cards, or its number in the list; ? lists "
        "the actions, hint suggests one, undo takes back your last, and quit stops. "
        "The computer seats know only what their own views show. "
        "This command needs rich, which the cli extra installs."
    )
    command.add_argument("game", metavar="GAME", help=f"one of {', '.join(game_names())}")
    add_rule_flags(command, "for a new match")
    command.add_argument("--seed", help="a number or word that fixes the deals; by default random")
    command.add_argument(
        "--seat", metavar="N", type=int, help="your seat; by default 0, or the one in the save"
    )
    command.add_argument(
        "--level",
        choices=("random", "simple", "search"),
        help="the bot in the other seats, weakest first; by default simple, or the one in the save",
    )
    command.add_argument(
        "--deals",
        metavar="N",
        type=counting_number,
        help="stop after N deals; also a new match's max_deals, unless that is null by default",
    )
    command.add_argument(
        "--save",
        metavar="FILE",
        help="write the match to this record after every action; if it exists, resume it",
    )
    add_language_flag(command)


def run(arguments: argparse.Namespace) -> int:
    """Play until the match ends or the player stops."""
    if importlib.util.find_spec("rich") is None:
        return complain("play needs rich, from the cli extra; install it with: pip install rich")
    from cardrules.cli._sitting import sit_down  # imports rich

    sit_down(arguments)
    return 0
