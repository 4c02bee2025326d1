"""Why a bid is refused."""

from cardrules.core import Refusal

NOT_BIDDING = Refusal(
    "not_bidding",
    "no bid is being made now",
    "bây giờ không phải lúc xướng",
    "ara no és el moment d'apostar",
)
BID_NOT_ALLOWED = Refusal(
    "bid_not_allowed",
    "seat {seat} may not bid {number}",
    "nhà {seat} không được xướng {number}",
    "el jugador {seat} no pot apostar {number}",
)
