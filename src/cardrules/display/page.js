"use strict";
const element = (id) => document.getElementById(id);
const { parts, marks, steps } = JSON.parse(element("data").textContent);
const last = steps.length - 1;
const hasFault = element("fault").textContent !== "";
let at = 0;
let listedDeal = -1;

const startOf = (deal) => steps.findIndex((step) => step.deal === deal);

function markup(mark) {
  const [transform, ...own] = marks[mark];
  return `<g transform="${transform}">${own.map((part) => parts[part]).join("")}</g>`;
}

function list(deal) {
  listedDeal = deal;
  element("log").replaceChildren();
  steps.forEach((step, index) => {
    if (step.deal !== deal) return;
    const item = element("log").appendChild(document.createElement("li"));
    item.textContent = step.said.join("\n");
    item.addEventListener("click", () => show(index));
  });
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
  element("table").firstElementChild.innerHTML = step.marks.map(markup).join("");
  element("said").textContent = step.said.join("; ");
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
