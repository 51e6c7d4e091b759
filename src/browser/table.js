// Sends each click to the table, and shows the view that comes back. See protocol.rs.

const RETRY_MS = 250;
// How far from a spot that is on offer a finger may land, in pixels.
const REACH = 14;

const spots = [...byId("spots").children];
let view = null;
let timer = null;
// Calls go one at a time, so that two quick clicks both count.
let queue = Promise.resolve();

function call(command) {
  clearTimeout(timer);
  const body = JSON.stringify({ seen: view?.version, ...command });
  queue = queue.then(async () => {
    document.body.ariaBusy = true;
    try {
      const response = await fetch("table", { method: "POST", body, keepalive: true });
      receive(await response.json());
    } catch (error) {
      byId("lost").hidden = false;
      console.error(error);
    }
    document.body.ariaBusy = false;
  });
  return queue;
}

function later(command, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => call({ do: command }), milliseconds);
}

function receive(answer) {
  byId("lost").hidden = true;
  byId("training").hidden = !(answer.busy && answer.training !== null);
  if (answer.busy) {
    byId("training").querySelector("progress").value = answer.training ?? 0;
    byId("panel").close();
    later("look", RETRY_MS);
  } else if (answer.version[0] !== Number(document.body.dataset.game)) {
    location.reload();
  } else {
    view = answer;
    show();
    // The game stands still while no one can see it.
    if (view.wait !== null && !byId("panel").open && !document.hidden) later("wait", view.wait);
  }
}

function show() {
  const figures = byId("figures");
  view.figures.forEach((figure, slot) => drawFigure(figures.children[slot] ?? figures.appendChild(svg("g")), ...figure));
  byId("props").replaceChildren(...view.props.map((figure) => drawFigure(svg("g"), ...figure)));
  byId("trails").replaceChildren(...view.trails.flatMap(drawTrail));
  byId("sketch").textContent = view.sketch;
  spots.forEach((spot, index) => {
    spot.classList.toggle("offered", view.offers.some((offer) => offer.spot === index));
    spot.classList.toggle("held", view.held === index);
  });
  byId("spots").classList.toggle("targets", view.held !== null);
  document.body.classList.toggle("asking", view.is_asking);
  document.body.classList.toggle("over", view.is_over);

  change(byId("status"), view.status, (text) => [text]);
  byId("countdown").textContent = view.countdown ?? "";
  change(byId("notice"), view.notice, (lines) => lines.map((line) => html("p", line)));
  byId("notice").classList.toggle("refusal", view.is_refusal);
  showChoices();
  byId("put-back").disabled = !view.can_put_back;
  byId("undo").disabled = !view.can_undo;
  byId("hint").disabled = !view.is_asking;
  byId("chances").ariaPressed = view.has_chances;
  view.seats.forEach((seat, index) => {
    const row = byId("seats").children[index];
    row.setAttribute("aria-current", seat.is_due);
    for (const part of ["holder", "standing", "chance"]) row.querySelector(`.${part}`).textContent = seat[part];
  });
  change(byId("log"), view.log, (log) => log.toReversed().map((caption) => html("li", caption)));
  byId("kept").textContent = view.kept;
}

// Fills an element anew only if its data has changed, so that a tick of the clock neither moves the focus nor is read out.
function change(element, data, children) {
  const key = JSON.stringify(data);
  if (element.dataset.key === key) return false;
  element.dataset.key = key;
  element.replaceChildren(...children(data));
  return true;
}

let usesKeys = false;

// Every spot on offer is also a button, for keys, screen readers and broad fingers.
function showChoices() {
  const offer = ({ spot, name, piece }) => {
    const button = Object.assign(html("button", name), { className: "offer", onclick: () => call({ do: "touch", spot }) });
    if (view.held !== null) button.prepend("→ ");
    else if (piece) button.insertBefore(svg("svg", { viewBox: "-22 -22 44 44" }), button.firstChild).append(svg("use", { href: `#${piece}` }));
    button.onfocus = button.onpointerenter = () => spots.forEach((one, index) => one.classList.toggle("focus", index === spot));
    button.onblur = button.onpointerleave = () => spots[spot].classList.remove("focus");
    return button;
  };
  const press = (words, button) => Object.assign(html("button", words), { onclick: () => call({ do: "press", button }) });
  const data = [view.version, view.held, view.offers, view.buttons];
  if (!change(byId("choices"), data, () => [...view.offers.map(offer), ...view.buttons.map(press)])) return;
  spots.forEach((spot) => spot.classList.remove("focus"));
  if (usesKeys && !byId("panel").open) byId("choices").firstChild?.focus({ preventScroll: true });
}

// The spot that a click means: the one beneath it, unless a finger has just missed one that is on offer.
function spotAt({ target, clientX, clientY, pointerType }) {
  const gap = (spot) => {
    const { left, right, top, bottom } = spot.getBoundingClientRect();
    return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
  };
  const { width, height } = target.getBoundingClientRect();
  const isSmall = pointerType === "touch" && Math.min(width, height) < 2 * REACH;
  if (!isSmall || target.matches(".offered, .held")) return target;
  const near = spots.filter((spot) => spot.matches(".offered") && gap(spot) < REACH / 2);
  return near.sort((one, other) => gap(one) - gap(other))[0] ?? target;
}

// The sum of what is chosen for each option.
function options() {
  const value = (field) => [...field.querySelectorAll(":checked")].reduce((sum, one) => sum + Number(one.value), 0);
  return [...document.querySelectorAll("[data-option]")].map((field) => [field.dataset.option, value(field)]);
}

const initial = new Map(options());

async function start() {
  const values = (selector) => [...document.querySelectorAll(selector)].map((one) => Number(one.value));
  const changed = options().filter(([name, value]) => value !== initial.get(name));
  await call({ do: "start", agents: values(".seat:not([hidden]) .agent"), options: Object.fromEntries(changed), kept: values(".amendment:checked") });
  if (byId("panel").open) byId("refusal").replaceChildren(...view.notice.map((line) => html("p", line)));
}

byId("spots").onclick = (event) => call({ do: "touch", spot: spots.indexOf(spotAt(event)) });
for (const command of ["put-back", "undo", "hint", "chances"]) byId(command).onclick = () => call({ do: command });
byId("new").onclick = () => {
  byId("refusal").replaceChildren();
  byId("panel").showModal();
  call({ do: "pause" });
};
document.querySelector("[data-option=players] select")?.addEventListener("change", ({ target }) => {
  document.querySelectorAll(".seat").forEach((seat, index) => (seat.hidden = index >= Number(target.value)));
  // Another number of players may have other colours.
  document.querySelectorAll(".seat i").forEach((colour) => (colour.hidden = Number(target.value) !== initial.get("players")));
});
byId("start").onclick = start;
byId("cancel").onclick = () => byId("panel").close();
byId("panel").onclose = () => call({ do: "look" });
document.onvisibilitychange = () => call({ do: document.hidden || byId("panel").open ? "pause" : "look" });
addEventListener("pointerdown", () => (usesKeys = false));
addEventListener("keydown", (event) => {
  usesKeys = true;
  if (byId("panel").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const choices = [...byId("choices").children];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step && choices.length && document.activeElement !== byId("log")) {
    choices.at((choices.indexOf(document.activeElement) + step) % choices.length).focus();
    event.preventDefault();
  }
  if (event.key === "Escape") byId("put-back").click();
});
new ResizeObserver(() => measureBoard(1)).observe(byId("board"));
call({ do: "look" });
