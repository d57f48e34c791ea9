"use strict";
const byId = (id) => document.getElementById(id);
const { steps, layers, points } = JSON.parse(byId("game").textContent);
const last = steps.length - 1;
let current = 0;

function headingFrom(step, direction) {
  while (step > 0 && step < last && !steps[step].heading) step += direction;
  return step;
}

function showChances() {
  const index = points.findLastIndex((point) => point.step <= current);
  const [point, next] = [points[index], points[index + 1]];
  const x = next ? point.x + ((next.x - point.x) * (current - point.step)) / (next.step - point.step) : point.x;
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, x);
  document.querySelectorAll(".chance").forEach((cell, seat) => (cell.textContent = point.shares[seat]));
}

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  const step = steps[current];
  // The layers are the program's own drawing. All other text goes in as text.
  byId("board").innerHTML = step.layers.map((layer) => layers[layer]).join("");
  byId("heading").textContent = steps[headingFrom(current, -1)].lines[0];
  byId("count").textContent = `step ${current + 1} of ${steps.length}`;
  byId("lines").textContent = step.lines.slice(step.heading ? 1 : 0).join("\n");
  byId("notice").textContent = "";
  requestAnimationFrame(() => (byId("told").scrollTop = 0));
  byId("lines").classList.toggle("judged", "fault" in step);
  document.querySelectorAll("tbody").forEach((rows, seat) => {
    [rows.querySelector(".points").textContent, rows.querySelector(".holdings").textContent] = step.seats[seat];
  });
  showChances();
  byId("slider").value = current;
  for (const id of ["first", "earlier", "back"]) byId(id).disabled = current === 0;
  for (const id of ["next", "later", "last"]) byId(id).disabled = current === last;
}

// A leap is a new entry in the history, so that Back undoes it. A step is not, or Back would take hundreds of presses.
function remember(isLeap) {
  const address = `#step=${current + 1}`;
  if ((location.hash || "#step=1") !== address) history[isLeap ? "pushState" : "replaceState"](null, "", address);
}

function leap(step) {
  show(step);
  remember(true);
}

function followAddress() {
  const written = (location.hash || "#step=1").match(/^#step=(\d+)$/);
  const wanted = written ? Number(written[1]) - 1 : -1;
  show(wanted);
  if (wanted !== current) byId("notice").textContent = `The address names no step of this game, which has ${steps.length}.`;
  revealMove();
  remember(false);
}

const targets = {
  first: () => 0,
  earlier: () => headingFrom(current - 1, -1),
  back: () => current - 1,
  next: () => current + 1,
  later: () => headingFrom(current + 1, 1),
  last: () => last,
};

// On a short screen the move may be on a part of the board that is out of sight.
function revealMove() {
  const [player, frame] = ["player", "frame"].map((id) => byId(id).getBoundingClientRect());
  if (frame.bottom <= 0) return; // the reader is at the table or the chart
  const { style } = document.documentElement;
  style.scrollPaddingBottom = `${player.left < frame.right ? player.height : 0}px`;
  byId("board").querySelector(".marked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  style.scrollPaddingBottom = ""; // or the page would scroll whenever a button under it took the focus
}

// Browsers ration changes of address, so a held key or a dragged slider makes one only when it is let go.
function press(id, isHeld = false) {
  show(targets[id]());
  requestAnimationFrame(revealMove);
  const isLeap = id === "first" || id === "last";
  if (!isHeld || current === 0 || current === last) remember(isLeap);
}

for (const id of Object.keys(targets)) byId(id).addEventListener("click", () => press(id));
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
byId("slider").addEventListener("change", () => remember(true));
for (const button of document.querySelectorAll(".turning")) {
  button.addEventListener("click", () => {
    leap(Number(button.dataset.step));
    byId("frame").scrollIntoView({ block: "nearest" });
    revealMove();
  });
}
byId("chart").addEventListener("click", (event) => {
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
  leap(points.reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best)).step);
});
document.addEventListener("keydown", (event) => {
  const [ArrowLeft, ArrowRight] = event.shiftKey ? ["earlier", "later"] : ["back", "next"];
  const id = { ArrowLeft, ArrowRight, Home: "first", End: "last" }[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press(id, event.repeat);
});
document.addEventListener("keyup", (event) => /^Arrow(Left|Right)$/.test(event.key) && remember(false));
window.addEventListener("hashchange", followAddress);
followAddress();
