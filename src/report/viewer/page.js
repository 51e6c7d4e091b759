// Shows the frames that timeline.rs wrote.

const PACE_MS = 700;
// The width of a mark, in percent of its graph's. Six must fit.
const MARK = 16.5;
const ZOOM = 2.2;

const timeline = JSON.parse(byId("film").textContent);
const seats = [...byId("seats").children];
const frames = expandFrames();
const last = frames.length - 1;
let current = 0;
let timer = null;

// A message, with these in place of its braces.
function say(message, ...values) {
  const write = (value) => value.toLocaleString(document.documentElement.lang);
  return timeline.words[message].replace(/{}/g, () => write(values.shift()));
}

// Makes each frame whole, from the changes that the timeline holds.
function expandFrames() {
  const updated = (list, changes) => {
    const copy = [...list];
    for (let i = 0; i < changes.length; i += 2) copy[changes[i]] = changes[i + 1];
    return copy;
  };
  let frame = { figures: [], standings: [], fields: [] };
  return timeline.frames.map(([turn, actor, action, words, notable, fields, props, ...lists], step) => {
    const [moves = [], trails = [], standings = []] = lists;
    const name = seats[actor]?.querySelector("b").textContent;
    frame = {
      turn, actor, notable, trails,
      props: timeline.props[props],
      opensTurn: turn !== frame.turn,
      action: timeline.phrases[action],
      words: name ? say("deed", name, timeline.phrases[words]) : timeline.phrases[words],
      remark: timeline.phrases[timeline.remarks[step]] ?? "",
      fields: fields.split(" ").map((field, i) => field || frame.fields[i]),
      figures: updated(frame.figures, moves),
      standings: updated(frame.standings, standings),
    };
    return frame;
  });
}

function draw(group, figure) {
  const [phrase, point, size] = timeline.figures[figure];
  return drawFigure(group, timeline.phrases[phrase], timeline.points[point], size);
}

// The places nearest to some rising ones, in percent of a graph's width, at which no two marks overlap.
function spread(places) {
  const spaced = [...places];
  for (let i = 0; i < spaced.length; i++) spaced[i] = Math.max(spaced[i], (spaced[i - 1] ?? -MARK / 2) + MARK);
  for (let i = spaced.length - 1; i >= 0; i--) spaced[i] = Math.min(spaced[i], (spaced[i + 1] ?? 100 + MARK / 2) - MARK);
  return spaced;
}

// One player's chances through the game, with a button on each moment that is marked.
function graph({ chances, lucky, worst }) {
  const line = chances.map((chance, step) => `${step},${100 - chance}`).join(" ");
  const plot = svg("svg", { viewBox: `0 0 ${last || 1} 100`, preserveAspectRatio: "none", "aria-hidden": true });
  plot.append(svg("polygon", { points: `0,100 ${line} ${last},100` }), svg("polyline", { points: line }));
  plot.onclick = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    go(Math.round((last * (clientX - left)) / width));
  };
  const marks = [...lucky.map((step) => [step, "lucky", "▲"]), ...worst.map((step) => [step, "worst", "✕"])];
  marks.sort(([one], [other]) => one - other);
  const places = spread(marks.map(([step]) => (100 * step) / last));
  const buttons = marks.map(([step, kind, sign], index) => {
    const button = Object.assign(html("button", sign), { className: kind, onclick: () => go(step) });
    button.title = button.ariaLabel = `${say("step", step, last)}: ${frames[step].words}. ${frames[step].remark}`;
    button.style.cssText = `left: ${places[index] - MARK / 2}%; width: ${MARK}%`;
    // A line leads from the mark to its moment.
    plot.append(svg("line", { x1: (places[index] * last) / 100, y1: 25, x2: step, y2: 100 - chances[step], "data-kind": kind }));
    return button;
  });
  const box = Object.assign(html("div", ""), { className: "graph" });
  box.append(plot, ...buttons);
  return box;
}

// When zoomed in, the view is of the latest move, as nearly as the edges of the board allow.
function zoomView() {
  const zoom = byId("zoom").ariaPressed === "true" ? ZOOM : 1;
  const end = frames.findLast((frame, step) => step <= current && frame.trails.length)?.trails[0];
  const [x, y] = end ? timeline.points[end.at(-1)] : [0, 0];
  const within = (value, reach) => Math.max(-reach, Math.min(reach, -zoom * value));
  const [right, down] = [within(x, -stage.x * (zoom - 1)), within(y, -stage.y * (zoom - 1))];
  byId("view").style.transform = `translate(${right}px, ${down}px) scale(${zoom})`;
  measureBoard(zoom);
}

function show(step) {
  const rows = byId("log").children;
  rows[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, step));
  const frame = frames[current];

  frame.figures.forEach((figure, slot) => draw(byId("figures").children[slot], figure));
  byId("props").replaceChildren(...frame.props.map((figure) => draw(svg("g"), figure)));
  byId("trails").replaceChildren(...frame.trails.flatMap((trail) => drawTrail(trail.map((point) => timeline.points[point]))));

  byId("count").textContent = say("step", current, last) + (frame.turn ? ` · ${say("turn", frame.turn)}` : "");
  byId("caption").replaceChildren(frame.words, html("strong", current === last ? timeline.ending : ""));
  byId("remark").textContent = frame.remark;
  byId("seats").style.setProperty("--now", `${(100 * current) / (last || 1)}%`);
  byId("position").textContent = frame.fields.join(" ");
  byId("slider").value = current;
  seats.forEach((seat, index) => {
    seat.setAttribute("aria-current", index === frame.actor);
    seat.querySelector(".standing").textContent = timeline.phrases[frame.standings[index]];
    const chance = timeline.graphs[index]?.chances[current];
    seat.querySelector(".chance").textContent = chance === undefined ? "" : say("percent", chance);
  });
  rows[current].setAttribute("aria-current", true);
  byId("log").scrollTop = rows[current].offsetTop - byId("log").clientHeight / 2;
  zoomView();
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, PACE_MS) : null;
  byId("play").textContent = say(playing ? "pause" : "play");
}

function advance() {
  if (current < last) show(current + 1);
  else setPlaying(false);
  keepLink();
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

// Browsers limit how often the address may change, so it follows the end of a gesture and not each step of one.
function keepLink() {
  if (location.hash !== `#${current}`) history.replaceState(null, "", `#${current}`);
}

frames.forEach((frame, step) => {
  const row = byId("log").appendChild(html("li", ""));
  row.append(html("span", frame.words), html("code", frame.action));
  if (frame.remark) row.firstChild.append(" ", html("small", frame.remark));
  row.classList.toggle("notable", Boolean(frame.notable));
  if (frame.opensTurn && step > 0) row.dataset.turn = frame.turn;
  row.onclick = () => go(step);
});
byId("log").lastChild.firstChild.append(html("strong", timeline.ending));
timeline.graphs.forEach((one, seat) => seats[seat].append(graph(one)));
byId("figures").append(...frames[0].figures.map(() => svg("g")));
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("first").onclick = keys.Home;
byId("back").onclick = keys.ArrowLeft;
byId("play").onclick = togglePlaying;
byId("forward").onclick = keys.ArrowRight;
byId("last").onclick = keys.End;
byId("zoom").ariaPressed = false;
byId("zoom").onclick = () => {
  byId("zoom").ariaPressed = byId("zoom").ariaPressed !== "true";
  zoomView();
};
// Space always plays or pauses, whatever was clicked last; Enter presses a button. Firefox presses it on the way up.
for (const kind of ["keydown", "keyup"]) {
  addEventListener(kind, (event) => {
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    (kind === "keydown" ? act : keepLink)();
  });
}
for (const kind of ["click", "change"]) document.querySelector("main").addEventListener(kind, keepLink);
new ResizeObserver(zoomView).observe(byId("board"));
addEventListener("hashchange", () => followLink(current));
followLink(byId("failure") ? last : 0);
