"use strict";
const element = (id) => document.getElementById(id);
const [{ cards, back, shade, order, texts }, deals] = JSON.parse(element("data").textContent);
const hasFault = element("fault").textContent !== "";
let at = 0;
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
const sentences = (step) => step.said.map((text) => texts[text]);

// Text reaches the page only as a child of box() or as a title, and so is never markup.
function box(kind, ...children) {
  const made = document.createElement("div");
  made.className = kind;
  made.append(...children);
  return made;
}

function drawn(markup, title) {
  const card = box("card");
  card.innerHTML = `<svg viewBox="0 0 66 92" role="img">${title ? "<title/>" : ""}${markup}</svg>`;
  if (title) card.querySelector("title").textContent = title;
  return card;
}

function fan(letters, whyNot = {}) {
  return box("fan", ...[...letters].map((letter) => {
    const [name, face] = cards[letter];
    return letter in whyNot ? drawn(face + shade, `${name}: ${whyNot[letter]}`) : drawn(face, name);
  }));
}

const isNote = ([, letters, faceDown]) => !letters && !faceDown;
const isTrick = (spot) => spot[3] && !isNote(spot);
const notes = (spots) => spots.filter(isNote).map(([label]) => box("note", texts[label]));

function rows(spots, whyNot) {
  const lying = spots.filter((spot) => !isNote(spot) && !isTrick(spot));
  return box("rows", ...lying.map(([label, letters, faceDown]) => {
    const stack = Array.from({ length: Math.min(faceDown, 4) }, () => drawn(back));
    return box("row", texts[label], box("rows", box("fan stack", ...stack), fan(letters, whyNot)));
  }));
}

function seat(side, [plate, isLit, size, hand, spots, dimmed, ...reasons]) {
  const whyNot = Object.fromEntries(reasons.map((text, place) => [dimmed[place], texts[text]]));
  const name = box(isLit ? "plate lit" : "plate", texts[plate]);
  const labels = box("labels", name, box("note", texts[size]), ...notes(spots));
  const parts = [labels, box("hand", fan(hand, whyNot)), rows(spots, whyNot)];
  return box(`seat ${side}`, ...(side === "near" ? parts.reverse() : parts));
}

function played(side, places) {
  const spots = places.flatMap((place) => place[4].filter(isTrick));
  return box(`played ${side}`, ...spots.map(([, letters]) => fan(letters)));
}

function draw({ deal, status, parts: [middle, ...places] }) {
  const [near, ...far] = order.map((number) => places[number]);
  const [left, right] = far.length > 1 ? [far.splice(0, 1), far.splice(-1)] : [[], []];
  const hasTrick = places.some((place) => place[4].some(isTrick));
  const trick = Object.entries({ near: [near], left, far, right }).map((side) => played(...side));
  const mat = hasTrick ? [box("mat trick", ...trick), rows(middle)] : [box("mat", rows(middle))];
  element("table").replaceChildren(
    box("header", box("heading", element("deal").options[deal].text), box("", texts[status])),
    box("seats", ...far.map((place) => seat("far", place))),
    ...left.map((place) => seat("left", place)),
    box("middle", ...mat, box("labels", ...notes(middle))),
    ...right.map((place) => seat("right", place)),
    seat("near", near),
  );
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
  draw(step);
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
  ["PageUp", earlierDeal],
  ["ArrowDown", laterDeal],
  ["PageDown", laterDeal],
]);

document.addEventListener("keydown", (event) => {
  if (!keys.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys.get(event.key)();
});
for (const [id, move] of Object.entries(moves)) element(id).addEventListener("click", move);
element("stops").hidden = !hasFault;
element("stops").addEventListener("click", moves.last);
element("slider").max = last;
element("slider").addEventListener("input", (event) => show(event.target.valueAsNumber));
element("deal").addEventListener("change", (event) => show(startOf(event.target.selectedIndex)));
show(0);
