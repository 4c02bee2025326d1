"""The refusals that every game shares."""

from cardrules.core._illegal import Refusal

SPECTATOR = Refusal(
    "spectator",
    "a spectator cannot act",
    "người xem không được chơi",
    "un espectador no pot jugar",
)
NO_SUCH_SEAT = Refusal(
    "no_such_seat",
    "there is no such seat: the seats are 0 to {last}",
    "không có nhà này: các nhà được đánh số từ 0 đến {last}",
    "aquest jugador no existeix: els jugadors van del 0 al {last}",
)
MATCH_OVER = Refusal(
    "match_over",
    "the match is over",
    "trận đấu đã kết thúc",
    "la partida s'ha acabat",
)
DEAL_OVER = Refusal(
    "deal_over",
    "the deal is over",
    "ván này đã kết thúc",
    "el joc s'ha acabat",
)
DEAL_NOT_OVER = Refusal(
    "deal_not_over",
    "the deal is not over yet",
    "ván này chưa kết thúc",
    "el joc encara no s'ha acabat",
)
UNKNOWN_ACTION = Refusal(
    "unknown_action",
    "that is not an action of {game}",
    "{game} không có nước đi này",
    "aquesta acció no és de {game}",
)
CARD_REPEATED = Refusal(
    "card_repeated",
    "{cards} is named twice",
    "lá {cards} được nêu hai lần",
    "hi ha una carta repetida: {cards}",
)
NOT_YOUR_TURN = Refusal(
    "not_your_turn",
    "it is seat {turn}'s turn, not seat {seat}'s",
    "đang là lượt của nhà {turn}, không phải nhà {seat}",
    "li toca al jugador {turn}, no al jugador {seat}",
)
CARD_NOT_HELD = Refusal(
    "card_not_held",
    "seat {seat} does not hold {cards}",
    "nhà {seat} không có {cards}",
    "el jugador {seat} no té {cards}",
    rests_on="hand",
)
MUST_FOLLOW_SUIT = Refusal(
    "must_follow_suit",
    "seat {seat} must follow {suit}",
    "nhà {seat} phải theo chất {suit}",
    "el jugador {seat} ha de servir {suit}",
    rests_on="hand",
)
CARD_NOT_PLAYABLE = Refusal(
    "card_not_playable",
    "seat {seat} may not play the {card} now",
    "bây giờ nhà {seat} không được đánh {card}",
    "el jugador {seat} ara no pot tirar {card:el}",
    rests_on="hand",
)
NO_ACTION_WITH_CARDS = Refusal(
    "no_action_with_cards",
    "no legal action uses just {cards}",
    "không có nước đi hợp lệ nào chỉ gồm {cards}",
    "cap acció legal no fa servir només {cards}",
    rests_on="hand",
)
ALREADY_ANSWERED = Refusal(
    "already_answered",
    "seat {seat} has already answered",
    "nhà {seat} đã trả lời rồi",
    "el jugador {seat} ja ha respost",
)
NOT_ASKED = Refusal(
    "not_asked",
    "seat {seat} is not asked in this round",
    "vòng này không hỏi nhà {seat}",
    "en aquesta ronda no es demana res al jugador {seat}",
)
CALLS_FIRST = Refusal(
    "calls_first",
    "no card is played until every seat asked has answered",
    "chưa được đánh khi còn nhà chưa trả lời",
    "no es tira cap carta fins que tothom hagi respost",
)
NO_DEAL_FITS = Refusal(
    "no_deal_fits",
    "no deal of the unknown cards makes this action and those before it all legal",
    "không có cách chia các lá chưa biết nào để nước này và các nước trước đều hợp lệ",
    "cap repartiment de les cartes desconegudes no fa legals aquesta acció i les anteriors",
    rests_on="deal",
)
NOT_ALLOWED_NOW = Refusal(
    "not_allowed_now",
    "seat {seat} may not do that now: {action}",
    "bây giờ nhà {seat} không được làm vậy: {action}",
    "el jugador {seat} ara no pot fer això: {action}",
    rests_on="hand",
)
