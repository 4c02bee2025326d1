"""Why an action of Terceti can be refused."""

from cardrules.core import Refusal

CERCAR_NOT_FIRST_CARD = Refusal(
    "cercar_not_first_card",
    '"a cercar-les" goes only with the first card of a deal',
    'chỉ được nói "a cercar-les" với lá đầu tiên của ván',
    'només es diu "a cercar-les" amb la primera carta del joc',
)
CERCAR_WITH_TOP_CARD = Refusal(
    "cercar_with_top_card",
    'seat {seat} may not say "a cercar-les" while holding the 1, 2 or 3 of {suit}',
    'nhà {seat} không được nói "a cercar-les" khi có át, 2 hoặc 3 {suit}',
    'el jugador {seat} no pot dir "a cercar-les" si té l\'as, el 2 o el 3 {suit:de}',
    rests_on="hand",
)
NOTHING_TO_PASS = Refusal(
    "nothing_to_pass",
    "nothing is being asked, so seat {seat} cannot pass",
    "không ai hỏi gì, nên nhà {seat} không thể bỏ lượt",
    "ara no es demana res, i el jugador {seat} no pot passar",
)
NOT_DECLARING = Refusal(
    "not_declaring",
    "declarations are not being made now",
    "bây giờ không phải lúc báo bộ",
    "ara no és el moment de cantar",
)
NOTHING_TO_DECLARE = Refusal(
    "nothing_to_declare",
    "seat {seat} was dealt no politana, tercet or quartet",
    "nhà {seat} không được chia politana, tercet hay quartet nào",
    "el jugador {seat} no té cap politana, tercet ni quartet",
    rests_on="hand",
)
DECLARATION_TOO_SMALL = Refusal(
    "declaration_too_small",
    "seat {seat} may declare before play only with the {needed} points that win the cantó",
    "nhà {seat} chỉ được báo trước khi đánh nếu đủ {needed} điểm để thắng cantó",
    "el jugador {seat} només pot cantar abans de jugar si fa els {needed} punts del cantó",
    rests_on="hand",
)
NOT_ASKING = Refusal(
    "not_asking",
    "no tercet is open to question now",
    "bây giờ không có tercet nào để hỏi",
    "ara no hi ha cap tercet per demanar",
)
WRONG_DECLARER = Refusal(
    "wrong_declarer",
    "the tercet open to question is seat {declarer}'s",
    "tercet đang được hỏi là của nhà {declarer}",
    "el tercet que es pot demanar és el del jugador {declarer}",
)
HOLDS_MISSING_CARD = Refusal(
    "holds_missing_card",
    "seat {seat} may not ask for a card that it holds",
    "nhà {seat} không được hỏi lá mình đang cầm",
    "el jugador {seat} no pot demanar una carta que té",
    rests_on="hand",
)
