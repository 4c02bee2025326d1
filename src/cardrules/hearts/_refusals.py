"""Why an action of Hearts can be refused."""

from cardrules.core import Refusal

MUST_PASS_FIRST = Refusal(
    "must_pass_first",
    "every seat must pass three cards before play begins",
    "mọi nhà phải chuyền ba lá trước khi đánh",
    "tothom ha de passar tres cartes abans de començar a tirar",
)
NOT_PASSING = Refusal(
    "not_passing",
    "cards are not being passed now",
    "bây giờ không phải lúc chuyền bài",
    "ara no es passen cartes",
)
ALREADY_PASSED = Refusal(
    "already_passed",
    "seat {seat} has already passed its cards",
    "nhà {seat} đã chuyền bài rồi",
    "el jugador {seat} ja ha passat les cartes",
)
MUST_PASS_THREE = Refusal(
    "must_pass_three",
    "seat {seat} must pass three cards, not {count}",
    "nhà {seat} phải chuyền ba lá, không phải {count}",
    "el jugador {seat} ha de passar tres cartes, no {count}",
)
MUST_LEAD_LOWEST_CLUB = Refusal(
    "must_lead_lowest_club",
    "seat {seat} must open with the {card}",
    "nhà {seat} phải mở đầu bằng {card}",
    "el jugador {seat} ha de sortir amb {card:el}",
)
MUST_LEAD_A_CLUB = Refusal(
    "must_lead_a_club",
    "seat {seat} must open with a club",
    "nhà {seat} phải mở đầu bằng một lá tép",
    "el jugador {seat} ha de sortir amb un trèvol",
)
NO_POINTS_ON_FIRST_TRICK = Refusal(
    "no_points_on_first_trick",
    "seat {seat} may not play the {card} to the first trick",
    "nhà {seat} không được đánh {card} ở vòng đầu",
    "el jugador {seat} no pot tirar {card:el} a la primera jugada",
    rests_on="hand",
)
HEARTS_NOT_BROKEN = Refusal(
    "hearts_not_broken",
    "seat {seat} may not lead the {card} until hearts are broken",
    "nhà {seat} chưa được mở vòng bằng {card} khi cơ chưa vỡ",
    "el jugador {seat} no pot sortir amb {card:el} fins que s'hagin obert els cors",
    rests_on="hand",
)
MUST_CHOOSE_MOON = Refusal(
    "must_choose_moon",
    "seat {turn} has shot the moon, and must choose to add or subtract",
    "nhà {turn} đã bắn trăng và phải chọn cộng hay trừ điểm",
    "el jugador {turn} ha fet la lluna i ha de triar entre sumar i restar",
)
NO_MOON_TO_CHOOSE = Refusal(
    "no_moon_to_choose",
    "there is no moon to choose for",
    "không có lần bắn trăng nào để chọn",
    "no hi ha cap lluna per triar",
)
