// Draws a stage's figures and trails. It knows no game: it puts named shapes at given points.
"use strict";

// A trail stops this far short of its end, to leave the figure there in view.
const CLEARANCE = 24;

const byId = (id) => document.getElementById(id);
const stage = byId("board").viewBox.baseVal;

function html(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function svg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function drawFigure(group, look, [x, y], size) {
  if (group.dataset.look !== look) {
    group.dataset.look = look;
    group.replaceChildren(...look.split(" ").map((shape) => svg("use", { href: `#${shape}` })));
  }
  group.style.transform = `translate(${x}px, ${y}px) scale(${size / 100})`;
  return group;
}

function drawTrail(points) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const short = Math.min(0.7, CLEARANCE / Math.hypot(x - fromX, y - fromY));
  const d = `M${points.slice(0, -1).join(" ")} ${x + (fromX - x) * short},${y + (fromY - y) * short}`;
  return [svg("path", { d, class: "halo" }), svg("path", { d, "marker-end": "url(#arrow)" })];
}

// A stage's lettering can keep a size that is legible, by knowing how much of the stage a pixel is.
function measureBoard(zoom) {
  const { width, height } = byId("board").getBoundingClientRect();
  byId("board").style.setProperty("--pixel", `${Math.max(stage.width / width, stage.height / height) / zoom}px`);
}

