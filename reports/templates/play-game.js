// Plays the game. Clicks only narrow down the offers that the server has listed.
import { drawBoard, mark, offerSpots, reveal } from "./play-board.js";
import { hinted, showAdvice, showPast, showReview, showTips } from "./play-help.js";
import { ask, button, byId, icon, keepFocus, keyed, make, note, say } from "./play-wire.js";

const DOUBLE_CLICK = 500; // milliseconds
const NOTHING = { origin: null, target: null, piece: null, cards: [] };
let screen, frame, timer, picked, warning, aside, plan;
let isSending = false;
let sentAt = -Infinity;

const isShown = () => document.body.classList.contains("in-game");
const isCurrent = () => frame === screen.frames.length - 1 && !aside;
const capital = (words) => words[0].toUpperCase() + words.slice(1);
const offerButton = (offer, className = "") => keyed(`offer-${offer.words}`, button(capital(offer.words), () => choose(offer), { className }));

function drawFrame() {
  const { step, layers, text, seats } = screen.frames[frame];
  drawBoard(screen.board, layers.map((layer) => screen.layers[layer]), text);
  const told = screen.steps.slice(0, step + 1);
  // A new turn's heading says little, so the step before it stays.
  const last = told.slice(told.at(-1)?.heading ? -2 : -1).filter((each) => !each.heading || each === told.at(-1));
  const heading = told.findLast((each) => each.heading);
  byId("lines").textContent = (last.includes(heading) ? last : [heading, ...last]).flatMap((each) => each?.lines ?? []).join("\n");
  byId("log").replaceChildren(...told.map((each) => make("p", { className: each.heading ? "heading" : "" }, each.lines.join("\n"))));
  byId("log").scrollTop = byId("log").scrollHeight;
  byId("seats").replaceChildren(
    ...screen.seats.map((seat, index) => {
      const name = make("th", {}, icon(seat.icon), ` ${seat.name} `, make("span", { className: "label" }, seat.label));
      return make("tbody", {}, make("tr", {}, name), make("tr", {}, make("td", { className: "note" }, seats[index])));
    }),
  );
}

function holdsAll(cards, wanted) {
  const count = (list, kind) => list.filter((each) => each === kind).length;
  return wanted.every((kind) => count(cards, kind) >= count(wanted, kind));
}

function drawHand(offers) {
  const kinds = picked.cards.map((index) => screen.hand[index].kind);
  byId("hand").replaceChildren(
    ...screen.hand.map((card, index) => {
      const isPicked = picked.cards.includes(index);
      const fits = (wanted) => offers.some((offer) => holdsAll(offer.cards, wanted));
      // A card that does not go with those picked begins a new pick.
      const cards = isPicked ? picked.cards.filter((each) => each !== index) : fits([...kinds, card.kind]) ? [...picked.cards, index] : [index];
      const properties = { className: `card ${card.colour}`, ariaLabel: card.words, ariaPressed: isPicked, disabled: !fits([card.kind]) };
      return keyed(`card-${index}`, button([card.face, make("small", {}, card.colour)], () => narrow({ cards }), properties));
    }),
  );
  return offers.find((offer) => kinds.length && offer.cards.length === kinds.length && holdsAll(offer.cards, kinds));
}

function fitting({ origin, piece }) {
  const from = screen.question.offers.filter((offer) => offer.origin === origin && (origin !== null || offer.target !== null));
  const own = from.filter((offer) => offer.pieces.includes(piece));
  return own.length ? own : from;
}

function pickSpot(number, piece) {
  const reaching = fitting(picked).filter((offer) => offer.target === number);
  if (reaching.length === 1) choose(reaching[0]);
  else if (reaching.length) narrow({ ...picked, target: number });
  else narrow(number === picked.origin && piece === picked.piece ? {} : { origin: number, piece });
}

function drawSpots({ offers, spots }) {
  const kinds = new Map(offers.filter((offer) => offer.origin !== null).map((offer) => [offer.origin, "origin"]));
  for (const offer of fitting(picked)) if (offer.target !== null) kinds.set(offer.target, "target");
  for (const number of [picked.origin, picked.target]) if (number !== null) kinds.set(number, "held");
  const movable = new Set(offers.flatMap((offer) => offer.pieces));
  const shown = [...kinds].map(([number, kind]) => {
    const words = fitting(picked).filter((offer) => offer.target === number).map((offer) => offer.words);
    const pieces = spots[number].pieces.filter(([piece]) => movable.has(piece));
    return { ...spots[number], number, kind, pieces, label: words.join(", or ") || spots[number].name };
  });
  offerSpots(shown, pickSpot, picked.piece);
}

function questionButtons({ offers }, play) {
  const plain = offers.filter((offer) => offer.origin === null && offer.target === null && !offer.cards.length);
  const here = fitting(picked).filter((offer) => offer.target === picked.target);
  const cancel = picked.origin === null ? [] : [keyed("cancel", button("Let go", () => narrow({})))];
  return [...[...(play ? [play] : []), ...here].map((offer) => offerButton(offer, "main")), ...plain.map((offer) => offerButton(offer)), ...cancel];
}

function drawControls() {
  const question = isCurrent() && !warning && !isSending ? screen.question : null;
  const play = drawHand(question?.offers ?? []);
  let [prompt, buttons] = [screen.fault ?? screen.result ?? "", []];
  offerSpots([]);
  if (question) {
    drawSpots(question);
    [prompt, buttons] = [picked.target === null ? question.prompt : "Which one?", questionButtons(question, play)];
  } else if (warning) {
    prompt = [make("b", {}, warning.lines[0]), ...warning.lines.slice(1).map((line) => `\n${line}`)];
    buttons = [button("Think again", () => narrow({}), { className: "main" }), button("Play it anyway", () => send("move", { option: warning.option }))];
  } else if (!isCurrent()) {
    prompt = aside ?? "";
    buttons = [keyed("skip", button(timer ? "Skip" : "Back to now", () => show(screen.frames.length - 1)))];
  } else if (screen.result) {
    buttons = [keyed("again", button("New game", deal, { className: "main" }))];
  }
  mark(warning?.marks ?? (question ? (play?.marks ?? hinted(byId("hints"))?.marks) : ""));
  byId("prompt").replaceChildren(...[prompt].flat());
  byId("prompt").classList.toggle("judged", Boolean(warning));
  byId("offers").replaceChildren(...buttons);
  byId("player").classList.toggle("is-watching", !question);
  byId("earlier").disabled = frame === 0;
  byId("later").disabled = frame === screen.frames.length - 1;
  byId("hand").hidden = Boolean(screen.result || aside || warning);
  byId("news").hidden = Boolean(aside);
  byId("helps").hidden = Boolean(screen.result);
  byId("hint").disabled = !screen.question;
  byId("back").disabled = !screen.moves;
}

function redraw() {
  if (!isShown()) return;
  keepFocus(drawControls, "#offers .main", ".spot[tabindex='0']", ".card:enabled", "#offers button");
}

function narrow(to) {
  [picked, warning] = [{ ...NOTHING, ...to }, null];
  const origins = new Set(screen.question?.offers.map((offer) => offer.origin).filter((origin) => origin !== null));
  const wasOrigin = document.activeElement.matches(".spot.origin");
  if (picked.origin === null && origins.size === 1) [picked.origin] = origins;
  if (wasOrigin) document.activeElement.blur(); // so that the keyboard goes on to where it can go
  redraw();
}

// With a pace, it goes on to the last frame by itself.
function show(wanted, pace = 0) {
  clearTimeout(timer);
  [frame, aside] = [wanted, null];
  const isHeading = screen.steps[screen.frames[frame].step]?.heading;
  timer = pace && !isCurrent() ? setTimeout(() => show(frame + 1, pace), isHeading ? pace / 2 : pace) : null;
  if (!isShown()) return;
  drawFrame();
  narrow({});
  if (byId("frame").getBoundingClientRect().bottom > 0) reveal(byId("drawn").querySelector(".marked"));
}

// A hint of several steps stays in sight while they are made.
function keepPlan(next) {
  const turns = ({ steps }) => steps.filter((step) => step.heading).length;
  const { words, steps } = hinted(byId("hints")) ?? plan ?? {};
  const goesOn = steps > 1 && next.moves === screen.moves + 1 && turns(next) === turns(screen);
  plan = goesOn ? { words, steps: steps - 1 } : null;
  byId("hints").replaceChildren(plan ? note(`The hint was: ${words}.`) : "");
}

export function takeScreen(next, isNews = false) {
  const isOther = next.at !== screen?.at;
  const isNewGame = next.number !== screen?.number || !next.moves;
  if (isOther) {
    keepPlan(next);
    for (const id of ["tips", "review"]) byId(id).replaceChildren();
  }
  screen = next;
  byId("title").textContent = document.title = screen.title;
  byId("remind-label").hidden = screen.reminded === null;
  byId("remind").checked = screen.reminded;
  byId("saved").textContent = `Saved in ${screen.file}.${screen.takenBack ? ` Moves taken back: ${screen.takenBack}.` : ""}`;
  if (isNewGame) {
    const seats = Array.from({ length: screen.players }, (_, seat) => seat + 1);
    byId("seat").replaceChildren(...seats.map((seat) => make("option", { selected: seat === screen.you }, seat)));
  }
  const pace = isNews ? Number(byId("pace").value) : 0;
  show(pace ? 0 : screen.frames.length - 1, pace);
  if (screen.result && isOther) review(screen.number, () => screen.at === next.at);
  if (isNewGame || screen.result) listPast();
}

export async function loadGame() {
  const next = await ask("game/screen", undefined, "Loading");
  if (next) takeScreen(next);
}

async function exclusively(work) {
  if (isSending) return;
  say("");
  [isSending, sentAt] = [true, performance.now()];
  try {
    return await work();
  } finally {
    isSending = false;
  }
}

async function send(action, body = {}) {
  if (isSending) return;
  const next = await exclusively(() => ask(`game/${action}`, { at: screen.at, ...body }, "The bots are thinking"));
  if (next) takeScreen(next, action === "move" || action === "deal");
  else await loadGame();
}

async function choose({ option }) {
  if (isSending) return;
  if (!byId("coach").checked) return send("move", { option });
  const answer = await exclusively(() => ask("game/coach", { at: screen.at, option }, "The coach is looking", "coach"));
  if (!answer) return loadGame();
  if (!answer.warning) return send("move", { option });
  warning = { option, lines: answer.warning, marks: answer.marks };
  redraw();
}

async function deal() {
  await send("deal", { seat: Number(byId("seat").value) });
  scrollTo(0, 0);
}

async function hint() {
  const { at } = screen;
  say("");
  if (!isCurrent()) show(screen.frames.length - 1);
  const isWanted = () => at === screen.at && !isSending;
  const tips = await ask("game/tips", { at }, "Reading the playbook", "tips", isWanted);
  if (at !== screen.at || !tips) return isWanted() && loadGame();
  if (tips.tips) showTips(tips);
  const advice = await ask("game/hint", { at }, "Playing your options out", "hint", isWanted);
  if (advice && at === screen.at) showAdvice(byId("hints"), advice);
}

async function review(number, isWanted = () => true) {
  const found = await ask("game/review", { number }, `Reviewing game ${number}`, `review-${number}`);
  const leave = () => {
    const words = `Game ${number}, at that choice.${screen.board ? " Yours is in dashed red, and the better one in green." : ""}`;
    clearTimeout(timer);
    [aside, timer] = [words, null];
    redraw();
  };
  if (found && isWanted()) showReview(number, found, leave);
  if (found) listPast();
}

async function listPast() {
  const past = await ask("game/past");
  if (past) showPast(past, { review, open: (number) => send("open", { number }).then(listPast) });
}

byId("hint").onclick = hint;
byId("back").onclick = () => send("back");
byId("deal").onclick = deal;
byId("remind").onchange = (event) => send("remind", { wanted: event.target.checked });
byId("earlier").onclick = () => show(frame - 1);
byId("later").onclick = () => show(frame + 1);
addEventListener("keydown", (event) => event.key === "Escape" && screen && isShown() && show(screen.frames.length - 1));

// The answer may come between the two clicks of a double click, and put another option under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || performance.now() - sentAt > DOUBLE_CLICK || !isShown()) return;
    event.stopPropagation();
    event.preventDefault();
    say("A double click counts once.");
  },
  true,
);
