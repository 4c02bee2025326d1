"""A bot for table_server.py, which plays any game from nothing but the JSON that it is sent.

python examples/remote_bot.py ws://127.0.0.1:8765 Minh
"""

import json
import sys

from websockets.sync.client import connect

from cardrules import View, bots


def play(address: str, name: str) -> None:
    """Sit down, and play until the match is over."""
    bot, answered = bots.Search(seconds=0.01), None
    with connect(address, proxy=None) as server:
        server.send(json.dumps({"name": name, "whole": True}))
        for message in map(json.loads, server):
            if message["type"] == "error" and message["code"] != "stale":
                sys.exit(message["message"])
            if message["type"] != "view":
                continue
            for event in message["events"]:
                print(event["message"])
            view = View.from_dict(message["view"])
            if view.is_over:
                return
            if view.seat in view.waiting and not view.is_deal_over and view.ply != answered:
                server.send(json.dumps({"action": str(bot(view)), "ply": view.ply}))
                answered = view.ply


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    play(*sys.argv[1:])
