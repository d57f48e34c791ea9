// Sets up a position. The server says what can be changed, and what is wrong.
import { drawBoard, mark, offerSpots } from "./play-board.js";
import { hinted, showAdvice } from "./play-help.js";
import { ask, button, byId, icon, keepFocus, keyed, make, note, say } from "./play-wire.js";

let screen;
let isChanging = false;
let queue = Promise.resolve();

const isShown = () => document.body.classList.contains("in-position");
const face = (item) => (item.icon ? icon(item.icon, item.width) : item.words);

// An earlier click that is still on its way may put another item in this one's place.
function editItem(action, key, index, item) {
  return inTurn(() => {
    const field = [...screen.palette, ...screen.groups.flatMap((group) => group.fields)].find((each) => each.key === key);
    const words = (field?.[action === "take" ? "offers" : "held"] ?? []).map((each) => each.words);
    const now = words[index] === item.words ? index : words.indexOf(item.words);
    if (now >= 0) return change("edit", { action, key, index: now });
  });
}

function itemButton(field, action, item, index, content, properties) {
  return keyed(`${action}-${field.key}-${index}`, button(content, () => editItem(action, field.key, index, item), { title: item.words, ...properties }));
}

function drawTools(field) {
  const buttons = field.offers.map((item, index) =>
    itemButton(field, "take", item, index, face(item), { ariaLabel: item.words, ariaPressed: index === field.chosen }),
  );
  const chosen = field.offers[field.chosen];
  const label = make("span", { className: "note" }, field.label + (chosen.icon ? `: ${chosen.words}` : ""));
  return make("div", { className: "row", role: "group", ariaLabel: field.label }, ...(chosen.icon ? [...buttons, label] : [label, ...buttons]));
}

function drawField(field) {
  const className = field.isAtFault ? "field wrong" : "field";
  if (!field.held) {
    const options = field.offers.map((item, index) => make("option", { selected: index === field.chosen }, item.words));
    const onchange = () => editItem("take", field.key, select.selectedIndex, field.offers[select.selectedIndex]);
    const select = make("select", { ariaLabel: field.label, onchange }, ...options);
    return make("label", { className }, field.label, keyed(field.key, select));
  }
  const held = field.held.map((item, index) =>
    itemButton(field, "remove", item, index, [face(item), " \u00d7"], { ariaLabel: `Remove ${item.words}` }),
  );
  const offers = field.offers.map((item, index) =>
    itemButton(field, "take", item, index, ["+ ", face(item)], { className: "add", ariaLabel: `Add ${item.words}` }),
  );
  // The offers come first, so that they stay under the pointer as the list grows.
  const rows = [offers, held].map((buttons) => make("div", { className: "row" }, ...buttons));
  return make("div", { className, role: "group", ariaLabel: field.label }, field.label, ...rows);
}

function drawGroup({ title, isRare, fields }, wasOpen) {
  if (!isRare) return make("fieldset", {}, make("legend", {}, title), ...fields.map(drawField));
  const open = wasOpen || fields.some((field) => field.isAtFault);
  return make("details", { open }, make("summary", {}, title), ...fields.map(drawField));
}

function draw() {
  const { faults, marked } = screen;
  byId("title").textContent = document.title = "A position";
  drawBoard(screen.board, screen.layers);
  mark(hinted(byId("advice"))?.marks);
  const spots = Object.entries(screen.spots).map(([key, spot]) => {
    const number = Number(key);
    return { ...spot, number, label: spot.name, kind: marked.includes(number) ? "wrong" : "" };
  });
  offerSpots(spots, (number) => send("edit", { action: "put", key: "", index: number }));
  const verdict = faults.map((fault) => make("p", { className: "wrong" }, fault));
  byId("verdict").replaceChildren(...(faults.length ? verdict : [make("p", {}, "\u2713 This position is possible.")]));
  byId("palette").replaceChildren(note(screen.prompt), ...screen.palette.map(drawTools));
  const wasOpen = Boolean(byId("groups").querySelector("details[open]"));
  byId("groups").replaceChildren(...screen.groups.map((group) => drawGroup(group, wasOpen)));
  byId("notices").textContent = screen.notices.join(" ");
  for (const id of ["advise", "play-on", "save"]) byId(id).disabled = faults.length > 0;
  byId("undo").disabled = !screen.canUndo;
}

function takeScreen(next) {
  if (next.at !== screen?.at) for (const id of ["advice", "kept"]) byId(id).replaceChildren();
  screen = next;
  if (isShown()) keepFocus(draw, "#palette button");
}

export async function loadPosition() {
  const next = await ask("position/screen", undefined, "Loading");
  if (next) takeScreen(next);
}

// Quick clicks wait their turn, so that none is lost.
function inTurn(work) {
  queue = queue.then(() => (say(""), work()));
  return queue;
}

async function change(action, body = {}) {
  isChanging = true;
  const next = await ask(`position/${action}`, { at: screen.at, ...body });
  isChanging = false;
  return next ? takeScreen(next) : loadPosition();
}

const send = (action, body) => inTurn(() => change(action, body));

async function save() {
  const saved = await ask("position/save", { at: screen.at });
  if (saved) byId("kept").textContent = `Saved as ${saved.file}.`;
  else await loadPosition();
  return saved;
}

async function advise() {
  if (!(await inTurn(save))) return;
  const { at } = screen;
  const advice = await ask("position/advise", { at }, "Playing your options out", "advice", () => at === screen.at && !isChanging);
  if (advice && at === screen.at) showAdvice(byId("advice"), advice);
}

async function load() {
  const [file] = byId("file").files;
  const most = Number(document.body.dataset.mostBytes) / 2; // its encoding makes it longer
  if (file.size > most) say(`${file.name} is too large for a position. The limit here is ${most / 1024} KB.`);
  else {
    const bytes = new Uint8Array(await file.arrayBuffer());
    await send("load", { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  }
  byId("file").value = "";
}

export const playOn = () => inTurn(async () => (await ask("position/play", { at: screen.at })) ?? loadPosition());

for (const action of ["undo", "clear", "copy"]) byId(action).onclick = () => send(action);
byId("save").onclick = () => inTurn(save);
byId("advise").onclick = advise;
byId("browse").onclick = () => byId("file").click();
byId("file").onchange = load;
