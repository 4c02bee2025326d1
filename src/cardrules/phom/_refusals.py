"""Why an action of Phỏm can be refused."""

import attrs

from cardrules.core import Refusal

U_KHAN_FIRST = Refusal(
    "u_khan_first",
    "seat {turn} has an ù khan, and must show it",
    "nhà {turn} ù khan và phải báo ù",
    "el jugador {turn} té ù khan i l'ha de mostrar",
    rests_on="deal",
)
NO_U_KHAN = Refusal(
    "no_u_khan",
    "seat {seat} has no ù khan to show",
    "nhà {seat} không ù khan",
    "el jugador {seat} no té cap ù khan per mostrar",
    rests_on="deal",
)
NO_U_KHAN_NOW = attrs.evolve(NO_U_KHAN, rests_on="table")
MUST_TAKE_FIRST = Refusal(
    "must_take_first",
    "seat {seat} must first draw or eat",
    "nhà {seat} phải bốc hoặc ăn trước",
    "el jugador {seat} primer ha de robar o menjar",
)
ALREADY_TAKEN = Refusal(
    "already_taken",
    "seat {seat} already has its card for this turn",
    "lượt này nhà {seat} đã đủ bài",
    "el jugador {seat} ja té la carta d'aquest torn",
)
CANNOT_EAT = Refusal(
    "cannot_eat",
    "seat {seat} has no meld of its own for the {card}",
    "nhà {seat} không có cạ riêng để ăn {card}",
    "el jugador {seat} no té cap combinació pròpia per menjar {card:el}",
    rests_on="hand",
)
EATEN_CARD_STAYS = Refusal(
    "eaten_card_stays",
    "the {card} was eaten, and can leave the hand only in a new meld",
    "{card} là cây đã ăn, chỉ được hạ trong phỏm",
    "{card:el} és una carta menjada i només pot sortir en una combinació nova",
)
STRANDS_EATEN_CARD = Refusal(
    "strands_eaten_card",
    "without {cards}, seat {seat} would have no meld for a card that it ate",
    "nếu bỏ {cards}, cây nhà {seat} đã ăn sẽ không còn phỏm",
    "sense {cards}, el jugador {seat} no tindria combinació per a una carta menjada",
    rests_on="hand",
)
LAST_CARD = Refusal(
    "last_card",
    "seat {seat} may not discard its last card: it says ù, or lays the card off",
    "nhà {seat} không được đánh cây cuối cùng: phải ù hoặc gửi",
    "el jugador {seat} no pot descartar la darrera carta: ha de dir ù o col·locar-la",
)
LAST_CARD_GOES_U = Refusal(
    "last_card",
    "seat {seat} may not discard its last card: it says ù",
    "nhà {seat} không được đánh cây cuối cùng: phải ù",
    "el jugador {seat} no pot descartar la darrera carta: ha de dir ù",
)
MUST_LAY_EATEN = Refusal(
    "must_lay_eaten",
    "seat {seat} must lay down the cards that it ate before it discards",
    "nhà {seat} phải hạ phỏm có cây đã ăn rồi mới được đánh",
    "el jugador {seat} ha de baixar les cartes menjades abans de descartar",
)
MUST_LAY_MELDS = Refusal(
    "must_lay_melds",
    "seat {seat} must lay down every meld before it discards",
    "nhà {seat} phải hạ hết phỏm rồi mới được đánh",
    "el jugador {seat} ha de baixar totes les combinacions abans de descartar",
    rests_on="hand",
)
NOT_LAYING_DOWN = Refusal(
    "not_laying_down",
    "seat {seat} may lay cards down only when its pile holds three",
    "nhà {seat} chỉ được hạ khi trước mặt có ba cây đã đánh",
    "el jugador {seat} només pot baixar cartes quan en té tres al munt",
)
NOT_THE_FOURTH_TURN = Refusal(
    "not_laying_down",
    "seat {seat} may lay cards down only when it has discarded three times",
    "nhà {seat} chỉ được hạ khi đã đánh ba cây",
    "el jugador {seat} només pot baixar cartes quan n'ha descartat tres",
)
NOT_A_MELD = Refusal(
    "not_a_meld",
    "a meld is three or four of a rank, or three or more in sequence in one suit",
    "phỏm là ba hoặc bốn cây cùng số, hoặc từ ba cây liên tiếp cùng chất",
    "una combinació són tres o quatre cartes iguals, o una escala de tres o més d'un coll",
)
TWO_EATEN_CARDS = Refusal(
    "two_eaten_cards",
    "a meld may hold only one eaten card, not {cards}",
    "một phỏm chỉ được có một cây ăn, không thể có {cards}",
    "una combinació només pot dur una carta menjada, no {cards}",
)
NO_LAYOFFS = Refusal(
    "no_layoffs",
    "cards are not laid off at this table",
    "bàn này không cho gửi bài",
    "en aquesta taula no es col·loquen cartes a les combinacions",
)
NO_MELD_YET = Refusal(
    "no_meld_yet",
    "seat {seat} needs a meld of its own on the table before it lays off",
    "nhà {seat} phải hạ phỏm rồi mới được gửi",
    "el jugador {seat} ha d'haver baixat una combinació abans de col·locar cartes",
)
NO_SUCH_MELD = Refusal(
    "no_such_meld",
    "no meld on the table is named by the {card}",
    "trên bàn không có phỏm nào bắt đầu bằng {card}",
    "a la taula no hi ha cap combinació que comenci amb {card:el}",
)
DOES_NOT_FIT = Refusal(
    "does_not_fit",
    "the {card} does not fit on {cards}",
    "không gửi được {card} vào {cards}",
    "{card:el} no lliga amb {cards}",
)
NO_U = Refusal(
    "no_u",
    "seat {seat} cannot meld its hand with at most one card over",
    "bài nhà {seat} chưa ù",
    "el jugador {seat} no pot combinar la mà deixant-ne com a molt una carta",
    rests_on="hand",
)
