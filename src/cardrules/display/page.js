"use strict";
const element = (id) => document.getElementById(id);
const [{ cards, back, paper, smallPaper, order, texts }, deals] = JSON.parse(element("data").textContent);
const hasFault = element("fault").textContent !== "";
const narrow = matchMedia("(max-width: 860px)");
let at = 0;
let marked = "";
let listedDeal = -1;

// A step has 0 for each part of the table that is as in the step before.
const steps = [];
const starts = deals.map((written, deal) => {
  const start = steps.length;
  let before = [];
  for (const [said, status, ...changed] of written) {
    before = changed.map((part, index) => part || before[index]);
    steps.push({ deal, said, status, parts: before });
  }
  return start;
});
const last = steps.length - 1;
const startOf = (deal) => starts[deal];
const overflows = (part) => part.scrollHeight > part.clientHeight;
const sentences = (step) => step.said.map((text) => texts[text]);

// Text reaches the page only as a child of box() or as a title, and so is never markup.
function box(kind, ...children) {
  const made = document.createElement("div");
  made.className = kind;
  made.append(...children);
  return made;
}

function drawn(markup, title, size = "66 92") {
  const card = box("card");
  card.innerHTML = `<svg viewBox="0 0 ${size}" role="img">${title ? "<title/>" : ""}${markup}</svg>`;
  if (title) card.querySelector("title").textContent = title;
  return card;
}

// A small card is cut down to its corner.
function fan(letters, whyNot = {}, isSmall = false) {
  const [blank, starred, shade] = isSmall ? smallPaper : paper;
  return box(isSmall ? "fan small" : "fan", ...[...letters].map((letter) => {
    const [name, corner, rest] = cards[letter];
    const face = (marked.includes(letter) ? starred : blank) + corner + (isSmall ? "" : rest);
    const [markup, title] = letter in whyNot ? [face + shade, `${name}: ${whyNot[letter]}`] : [face, name];
    return drawn(markup, title, isSmall ? "21 45" : undefined);
  }));
}

const isNote = ([, letters, faceDown]) => !letters && !faceDown;
const isTrick = (spot) => spot[3] && !isNote(spot);
const notes = (spots) => spots.filter(isNote).map(([label]) => box("note", texts[label]));

function rows(spots, whyNot, isSmall) {
  const lying = spots.filter((spot) => !isNote(spot) && !isTrick(spot));
  return box("rows", ...lying.map(([label, letters, faceDown]) => {
    const stack = Array.from({ length: Math.min(faceDown, 4) }, () => drawn(back));
    const open = fan(letters, whyNot, isSmall);
    return box("row", texts[label], box("rows", box(isSmall ? "fan stack small" : "fan stack", ...stack), open));
  }));
}

function seat(side, crowding, [plate, isLit, size, hand, spots, dimmed, ...reasons]) {
  const whyNot = Object.fromEntries(reasons.map((text, place) => [dimmed[place], texts[text]]));
  const name = box(isLit ? "plate lit" : "plate", texts[plate]);
  const labels = box("labels", name, box("note", texts[size]), ...notes(spots));
  const groups = hand.split(" ").map((group) => fan(group, whyNot, crowding > (side === "near" ? 1 : 0)));
  const [held, lying] = [box("hand", ...groups), rows(spots, whyNot, crowding > 0)];
  return box(`seat ${side}`, ...(side === "near" ? [lying, held, labels] : [labels, held, lying]));
}

function played(side, places) {
  const spots = places.flatMap((place) => place[4].filter(isTrick));
  return box(`played ${side}`, ...spots.map(([, letters]) => fan(letters)));
}

function draw({ deal, status, parts: [[middle, starred, ...bill], ...places] }, crowding) {
  marked = starred;
  const [near, ...far] = order.map((number) => places[number]);
  const [left, right] = far.length > 1 ? [far.splice(0, 1), far.splice(-1)] : [[], []];
  const hasTrick = places.some((place) => place[4].some(isTrick));
  const trick = Object.entries({ near: [near], left, far, right }).map((side) => played(...side));
  const mat = hasTrick ? [box("mat trick", ...trick), rows(middle, {}, true)] : [box("mat", rows(middle, {}, crowding > 1))];
  element("table").replaceChildren(
    box("header", box("heading", element("deal").options[deal].text), box("", texts[status])),
    box("seats", ...far.map((place) => seat("far", crowding, place))),
    ...left.map((place) => seat("left", crowding, place)),
    box("middle", ...mat, box("labels", ...notes(middle))),
    ...right.map((place) => seat("right", crowding, place)),
    seat("near", crowding, near),
  );
  const payments = bill.map((lines) => box("", ...lines.map((line) => box("", texts[line]))));
  element("bill").replaceChildren(...payments);
}

function list(deal) {
  listedDeal = deal;
  element("log").replaceChildren();
  for (let index = startOf(deal); steps[index]?.deal === deal; index++) {
    const item = element("log").appendChild(document.createElement("li"));
    item.textContent = sentences(steps[index]).join("\n");
    item.addEventListener("click", () => show(index));
  }
}

function markInLog(place) {
  const log = element("log");
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = log.children[place];
  item.setAttribute("aria-current", "step");
  // scrollIntoView would also scroll a narrow page away from the table.
  const lowest = item.offsetTop + item.offsetHeight - log.clientHeight;
  log.scrollTop = Math.min(Math.max(log.scrollTop, lowest), item.offsetTop);
}

function show(index) {
  at = Math.max(0, Math.min(last, index));
  const step = steps[at];
  // Where the table is crowded, the far cards are cut small, and then all of them.
  let crowding = narrow.matches ? 1 : 0;
  do draw(step, crowding);
  while (overflows(element("table")) && ++crowding < 3);
  element("said").textContent = sentences(step).join("; ");
  element("count").textContent = `${at} / ${last}`;
  element("slider").value = at;
  element("deal").selectedIndex = step.deal;
  element("fault").hidden = !(hasFault && at === last);
  for (const id of ["first", "back"]) element(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) element(id).setAttribute("aria-disabled", at === last);
  if (step.deal !== listedDeal) list(step.deal);
  markInLog(at - startOf(step.deal));
}

const moves = {
  first: () => show(0),
  back: () => show(at - 1),
  forward: () => show(at + 1),
  last: () => show(last),
};
const earlierDeal = () => show(startOf(steps[Math.max(at - 1, 0)].deal));
const laterDeal = () =>
  show(steps[at].deal === steps[last].deal ? last : startOf(steps[at].deal + 1));
const keys = new Map([
  ["Home", moves.first],
  ["ArrowLeft", moves.back],
  ["ArrowRight", moves.forward],
  ["End", moves.last],
  ["ArrowUp", earlierDeal],
  ["ArrowDown", laterDeal],
]);
const shifted = new Map([["ArrowLeft", earlierDeal], ["ArrowRight", laterDeal]]);

// The slider and the list of deals keep their own keys, and so does a page that can scroll.
document.addEventListener("keydown", (event) => {
  const move = (event.shiftKey ? shifted : keys).get(event.key);
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  const isUpOrDown = ["ArrowUp", "ArrowDown"].includes(event.key);
  const isSideways = shifted.has(event.key);
  const scrolls = !isSideways && overflows(document.documentElement);
  if (event.target === element("slider") && !event.shiftKey) return;
  if (isUpOrDown && (scrolls || event.target === element("deal"))) return;
  if (!scrolls) event.preventDefault();
  move();
});
addEventListener("resize", () => show(at));
for (const [id, move] of Object.entries(moves)) element(id).addEventListener("click", move);
element("stops").hidden = !hasFault;
element("stops").addEventListener("click", moves.last);
element("slider").max = last;
element("slider").addEventListener("input", (event) => show(event.target.valueAsNumber));
element("deal").addEventListener("change", (event) => show(startOf(event.target.selectedIndex)));
show(0);
