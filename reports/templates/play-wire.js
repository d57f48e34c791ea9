// Requests, and the making of elements. Text from the server is only ever put in as text.
export const byId = (id) => document.getElementById(id);

export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export const button = (words, onclick, properties = {}) => make("button", { onclick, ...properties }, ...[words].flat());
export const note = (words) => make("p", { className: "note" }, words);
export const say = (words) => (byId("notice").textContent = words);

export function shape(name, attributes, drawing = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.innerHTML = drawing; // the program's own SVG
  return element;
}

export function icon(drawing, squares = 1) {
  const element = shape("svg", { class: "icon", viewBox: `-18 -18 ${36 * squares} 36`, "aria-hidden": true }, drawing);
  element.style.setProperty("--squares", squares);
  return element;
}

// Whoever uses the keyboard keeps their place when the controls are drawn anew.
let isTyping = false;
addEventListener("keydown", () => (isTyping = true), true);
addEventListener("pointerdown", () => (isTyping = false), true);

export function keepFocus(draw, ...fallbacks) {
  const key = document.activeElement?.dataset.key;
  draw();
  const active = document.activeElement;
  if (!isTyping || (active !== document.body && !active.disabled)) return;
  const selectors = [...(key ? [`[data-key="${CSS.escape(key)}"]:not(:disabled)`] : []), ...fallbacks];
  selectors.map((selector) => document.querySelector(selector)).find(Boolean)?.focus();
}

export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

const STOPPED = "The program has stopped. Run the same command, and open its new address: nothing is lost.";
const waits = new Set();

async function showProgress() {
  const jobs = await fetch("game/progress").then((response) => response.json()).catch(() => ({}));
  const late = [...waits].filter((wait) => wait.isLate);
  byId("waiting").replaceChildren(
    ...late.map(({ words, job }) => {
      const { done, total, notice } = jobs[job] ?? {};
      const bar = make("progress", total ? { max: total, value: done } : {});
      return make("p", {}, bar, total ? `${words}: ${Math.min(99, Math.floor((100 * done) / total))}%` : notice || words);
    }),
  );
}

// It gives undefined after a refusal, which it shows if the answer `isWanted` still. `job` names the slow work whose progress is to be shown.
export async function ask(path, body, words = "Waiting", job = "", isWanted = () => true) {
  const wait = { words, job };
  waits.add(wait);
  const timer = setInterval(() => showProgress((wait.isLate = true)), 300);
  document.body.ariaBusy = "true";
  try {
    const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
    const text = await response.text();
    const answer = response.headers.get("content-type") === "application/json" ? JSON.parse(text) : { error: text };
    if (response.ok) return answer;
    if (isWanted()) say(answer.error);
  } catch {
    say(STOPPED);
  } finally {
    clearInterval(timer);
    waits.delete(wait);
    if (!waits.size) document.body.ariaBusy = "false";
    if (![...waits].some((each) => each.isLate)) byId("waiting").replaceChildren();
  }
}
