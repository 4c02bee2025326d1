"""Why an action of Sâm lốc can be refused."""

from cardrules.core import Refusal

INSTANT_WIN_FIRST = Refusal(
    "instant_win_first",
    "seat {turn} has won as dealt, and must show its hand",
    "nhà {turn} ăn trắng và phải ngửa bài",
    "el jugador {turn} guanya d'entrada i ha de mostrar les cartes",
    rests_on="deal",
)
NO_INSTANT_WIN = Refusal(
    "no_instant_win",
    "seat {seat} has no instant win to show",
    "nhà {seat} không ăn trắng",
    "el jugador {seat} no guanya d'entrada",
    rests_on="deal",
)
TOO_LATE_FOR_SAM = Refusal(
    "too_late_for_sam",
    "sâm can be called only before play begins, and by one seat",
    "chỉ một nhà được báo sâm, và phải báo trước khi đánh",
    "només un jugador pot cantar sâm, i abans de començar a tirar",
)
LEADER_MUST_PLAY = Refusal(
    "leader_must_play",
    "seat {seat} has the lead, and may not pass",
    "nhà {seat} đang cầm cái, không được bỏ lượt",
    "el jugador {seat} ha de sortir i no pot passar",
)
OUT_OF_ROUND = Refusal(
    "out_of_round",
    "seat {seat} has passed, and is out of this round",
    "nhà {seat} đã bỏ lượt nên mất vòng này",
    "el jugador {seat} ha passat i és fora d'aquesta ronda",
)
NOT_A_COMBINATION = Refusal(
    "not_a_combination",
    "those cards make no combination",
    "những lá này không thành bộ",
    "aquestes cartes no fan cap combinació",
)
WRONG_KIND = Refusal(
    "wrong_kind",
    "{kind} cannot beat {cards}",
    "{kind} không chặn được {cards}",
    "{kind} no pot guanyar a {cards}",
)
WRONG_LENGTH = Refusal(
    "wrong_length",
    "the straight must have {length} cards",
    "sảnh phải có đúng {length} lá",
    "l'escala ha de tenir {length} cartes",
)
TOO_LOW = Refusal(
    "too_low",
    "the play is too low to beat {cards}",
    "bài nhỏ quá, không chặn được {cards}",
    "la tirada és massa baixa per guanyar a {cards}",
)
OPENING_CARD_MISSING = Refusal(
    "opening_card_missing",
    "the first play must contain the {card}, the lowest card dealt",
    "nước đầu phải có {card}, lá nhỏ nhất được chia",
    "la primera tirada ha de dur {card:el}, la carta més baixa repartida",
    rests_on="hand",
)
LOWEST_CARD_MISSING = Refusal(
    "opening_card_missing",
    "the first play must contain the lowest card dealt",
    "nước đầu phải có lá nhỏ nhất được chia",
    "la primera tirada ha de dur la carta més baixa repartida",
    rests_on="hand",
)
LEAVES_ONLY_TWOS = Refusal(
    "leaves_only_twos",
    "seat {seat} may not be left with nothing but 2s",
    "nhà {seat} không được về bằng 2",
    "el jugador {seat} no es pot quedar només amb dosos",
    rests_on="hand",
)
NO_PLAY_WITH_CARD = Refusal(
    "no_play_with_card",
    "no play with the {card} beats {cards}",
    "không có bộ nào chứa {card} chặn được {cards}",
    "cap combinació amb {card:el} no guanya a {cards}",
    rests_on="hand",
)
