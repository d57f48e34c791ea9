// Advice, tips, a review and past games, as the server words them.
import { drawBoard, mark, reveal } from "./play-board.js";
import { button, byId, make, note } from "./play-wire.js";

const FIRST_OPTIONS = 3;
const command = (before, line) => make("p", { className: "note" }, before, make("code", {}, line));

function revealMarks(layer) {
  for (const each of byId(layer).querySelectorAll(".marked")) reveal(each);
}

function press(pressed, within) {
  for (const each of within.querySelectorAll("[aria-pressed]")) each.ariaPressed = each === pressed;
}

export function showAdvice(place, advice) {
  const options = advice.options.map((option, rank) =>
    button(
      [make("b", {}, `${rank + 1}. ${option.words}`), make("span", { className: "note" }, `${option.chance} ${option.reasons}`)],
      (event) => {
        press(event.currentTarget, place);
        mark(option.marks);
        revealMarks("marks");
      },
      { className: "turning option", ariaPressed: rank === 0, option },
    ),
  );
  const rest = [...options.slice(FIRST_OPTIONS), ...advice.notes.map(note)];
  const summary = options.length > FIRST_OPTIONS ? "More options, and how these were found" : "How these were found";
  place.replaceChildren(
    options[0],
    note(advice.lead),
    ...options.slice(1, FIRST_OPTIONS),
    make("details", {}, make("summary", {}, summary), ...rest),
    advice.command ? command("The same advice: ", advice.command) : "",
  );
  if (!place.offsetParent) return; // the other mode has the board
  mark(advice.options[0].marks);
  reveal(options[0]);
}

export const hinted = (place) => place.querySelector(".option[aria-pressed='true']")?.option;

export function showTips({ tips, leave, terms }) {
  const lines = tips.map((tip) => make("div", {}, make("b", {}, "Tip: "), tip));
  const meanings = terms.length ? make("details", { className: "note" }, make("summary", {}, "What the words mean"), ...terms.map(note)) : "";
  byId("tips").replaceChildren(make("div", { className: "tip" }, ...lines, make("div", { className: "note" }, leave), meanings));
}

// `leave` is called before the board is given to one of the review's choices.
export function showReview(number, review, leave) {
  const place = byId("review");
  const faults = review.faults.map((fault) => {
    const lines = make("span", { className: "note" }, fault.lines.slice(2).join("\n"));
    const show = (event) => {
      leave();
      press(event.currentTarget, place);
      drawBoard(review.board, fault.layers.map((layer) => review.layers[layer]));
      revealMarks("drawn");
    };
    return button([fault.text, lines], show, { className: `turning fault ${fault.grade}`, ariaPressed: false });
  });
  const [costliest, total, ...rest] = review.findings;
  place.replaceChildren(
    make("h2", {}, `Review of game ${number}`),
    make("p", {}, total),
    ...(faults.length ? faults : [make("p", {}, costliest)]),
    ...rest.map(note),
    command("For the whole game with its chart: ", review.command),
  );
  reveal(place.children[2]);
}

export function showPast({ rows, mean }, actions) {
  const cell = (name, words, className = "") => make(name, { className }, words);
  const head = make("tr", {}, cell("th", "Game"), cell("th", "Points, to the best rival's"), cell("th", "Chance lost", "figure"), cell("td", ""));
  const bodies = rows.map((row) => {
    const words = { review: "Review", open: "Go on" }[row.can];
    const action = make("td", { className: "figure", rowSpan: 2 }, words ? button(words, () => actions[row.can](row.number)) : "");
    const figures = make("tr", {}, cell("th", row.number), cell("td", row.score), cell("td", row.lost ?? "", "figure"), action);
    return make("tbody", {}, figures, make("tr", {}, make("td", { className: "note", colSpan: 3 }, row.note)));
  });
  byId("past").replaceChildren(make("thead", {}, head), ...bodies);
  byId("mean").textContent = mean;
}
