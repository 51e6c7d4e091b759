// Shows the frames that film.rs wrote. It knows no game: it puts named shapes at given points.
"use strict";

const PACE_MS = 700;
// A trail stops this far short of its end, to leave the figure there in view.
const CLEARANCE = 24;

const byId = (id) => document.getElementById(id);
const film = JSON.parse(byId("film").textContent);
const seats = [...byId("seats").children];
const frames = develop();
const last = frames.length - 1;
let current = 0;
let timer = null;

// Makes each frame whole, from the changes that the film holds.
function develop() {
  const updated = (list, changes) => {
    const copy = [...list];
    for (let i = 0; i < changes.length; i += 2) copy[changes[i]] = changes[i + 1];
    return copy;
  };
  let frame = { cast: [], standings: [], fields: [] };
  return film.frames.map(([turn, actor, action, words, notable, fields, moves, standings, props, trails]) => {
    const name = seats[actor]?.querySelector("b").textContent;
    frame = {
      turn, actor, notable, props, trails,
      opensTurn: turn !== frame.turn,
      action: film.phrases[action],
      words: name ? `${name} ${film.phrases[words]}` : film.phrases[words],
      fields: fields.split(" ").map((field, i) => field || frame.fields[i]),
      cast: updated(frame.cast, moves),
      standings: updated(frame.standings, standings),
    };
    return frame;
  });
}

function html(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function svg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function dress(group, figure) {
  const [phrase, point, size] = film.figures[figure];
  const [look, [x, y]] = [film.phrases[phrase], film.points[point]];
  if (group.dataset.look !== look) {
    group.dataset.look = look;
    group.replaceChildren(...look.split(" ").map((shape) => svg("use", { href: `#${shape}` })));
  }
  group.style.transform = `translate(${x}px, ${y}px) scale(${size / 100})`;
  return group;
}

function trail(numbers) {
  const points = numbers.map((number) => film.points[number]);
  const [[x, y], [fromX, fromY]] = [points.pop(), points.at(-1)];
  const short = Math.min(0.7, CLEARANCE / Math.hypot(x - fromX, y - fromY));
  const d = `M${points.join(" ")} ${x + (fromX - x) * short},${y + (fromY - y) * short}`;
  return [svg("path", { d, class: "halo" }), svg("path", { d, "marker-end": "url(#arrow)" })];
}

function show(step) {
  const rows = byId("log").children;
  rows[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, step));
  const frame = frames[current];

  frame.cast.forEach((figure, slot) => dress(byId("figures").children[slot], figure));
  byId("props").replaceChildren(...frame.props.map((figure) => dress(svg("g"), figure)));
  byId("trails").replaceChildren(...frame.trails.flatMap(trail));

  byId("count").textContent = `Step ${current} of ${last}${frame.turn ? ` · turn ${frame.turn}` : ""}`;
  byId("caption").replaceChildren(frame.words, html("strong", current === last ? film.ending : ""));
  byId("position").textContent = frame.fields.join(" ");
  byId("slider").value = current;
  seats.forEach((seat, index) => {
    seat.setAttribute("aria-current", index === frame.actor);
    seat.querySelector("span").textContent = film.phrases[frame.standings[index]];
  });
  rows[current].setAttribute("aria-current", true);
  byId("log").scrollTop = rows[current].offsetTop - byId("log").clientHeight / 2;
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (current < last ? show(current + 1) : setPlaying(false)), PACE_MS) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function togglePlaying() {
  if (timer === null && current === last) show(0);
  setPlaying(timer === null);
}

function go(step) {
  setPlaying(false);
  show(step);
}

// The nearest step in one direction that is wanted, or else the game's end on that side.
function seek(direction, wanted) {
  let step = current + direction;
  while (step > 0 && step < last && !wanted(step)) step += direction;
  go(step);
}

const endsTurn = (step) => frames[step + 1].opensTurn;
const isNotable = (step) => frames[step].notable;
const keys = {
  ArrowLeft: () => go(current - 1),
  ArrowRight: () => go(current + 1),
  ArrowUp: () => seek(-1, endsTurn),
  ArrowDown: () => seek(1, endsTurn),
  p: () => seek(-1, isNotable),
  n: () => seek(1, isNotable),
  Home: () => go(0),
  End: () => go(last),
  " ": togglePlaying,
};

// A link that ends in #12 shows step 12.
function followLink(otherwise) {
  go(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : otherwise);
}

frames.forEach((frame, step) => {
  const row = byId("log").appendChild(html("li", ""));
  row.append(html("span", frame.words), html("code", frame.action));
  row.classList.toggle("notable", Boolean(frame.notable));
  if (frame.opensTurn && step > 0) row.dataset.turn = frame.turn;
  row.onclick = () => go(step);
});
byId("figures").append(...frames[0].cast.map(() => svg("g")));
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("first").onclick = keys.Home;
byId("back").onclick = keys.ArrowLeft;
byId("play").onclick = togglePlaying;
byId("forward").onclick = keys.ArrowRight;
byId("last").onclick = keys.End;
addEventListener("keydown", (event) => {
  const act = keys[event.key] ?? keys[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!act || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
addEventListener("hashchange", () => followLink(current));
followLink(byId("failure") ? last : 0);
