// The board: the server's drawing, marks over it, and the places that can be picked.
import { byId, icon, keyed, make, shape } from "./play-wire.js";

export function drawBoard(board, layers, text = "") {
  byId("board").toggleAttribute("hidden", !board);
  byId("key").hidden = !board?.legend.length;
  byId("text").hidden = Boolean(board);
  byId("text").textContent = text;
  if (!board) return;
  const [, , width, height] = board.box;
  byId("board").setAttribute("viewBox", board.box.join(" "));
  byId("board").style.setProperty("--shape", width / height);
  byId("board").style.setProperty("--ems", width / board.type);
  byId("drawn").innerHTML = layers.join("");
  byId("legend").replaceChildren(...board.legend.map(([drawing, meaning]) => make("li", {}, icon(drawing), meaning)));
}

export const mark = (drawing = "") => (byId("marks").innerHTML = drawing);

// On a phone the controls cover the foot of the screen.
export function reveal(element) {
  const [player, frame] = ["player", "frame"].map((id) => byId(id).getBoundingClientRect());
  const { style } = document.documentElement;
  style.setProperty(player.left < frame.right ? "scroll-padding-bottom" : "scroll-padding-top", `${player.height}px`);
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  style.scrollPadding = "";
}

function neighbour(spots, index, key) {
  const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (along) return (index + along + spots.length) % spots.length;
  const [[x, y], down] = [spots[index].at, key === "ArrowDown" ? 1 : -1];
  const far = spots.map(({ at }) => ((at[1] - y) * down > 1 ? Math.hypot(at[0] - x, at[1] - y) : Infinity));
  const nearest = Math.min(...far);
  return nearest === Infinity ? index : far.indexOf(nearest);
}

// Each spot has its `number`, a `kind` and a `label`. A mouse can pick one piece of several; a finger is too broad.
export function offerSpots(unsorted, pick, heldPiece = null) {
  const spots = unsorted.toSorted((one, other) => one.at[1] - other.at[1] || one.at[0] - other.at[0]);
  const first = Math.max(0, spots.findIndex((spot) => spot.kind === "target"));
  const elements = spots.map((spot, index) => {
    const attributes = { class: `spot ${spot.kind}`, role: "button", "aria-label": spot.label, tabindex: index === first ? 0 : -1 };
    const element = keyed(`spot-${spot.number}`, shape("g", attributes, spot.shape));
    for (const [piece, [cx, cy], r] of spot.pieces) {
      element.append(shape("circle", { class: piece === heldPiece ? "grip held" : "grip", cx, cy, r: r + 1, "data-piece": piece }));
    }
    element.onclick = (event) => {
      const piece = event.pointerType === "touch" ? undefined : event.target.dataset.piece;
      pick(spot.number, piece === undefined ? null : Number(piece));
    };
    element.onfocus = () => elements.forEach((each) => each.setAttribute("tabindex", each === element ? 0 : -1));
    element.onkeydown = (event) => {
      if (event.key.startsWith("Arrow")) elements[neighbour(spots, index, event.key)].focus();
      else if (event.key === "Enter" || event.key === " ") pick(spot.number, null);
      else return;
      event.preventDefault();
    };
    return element;
  });
  byId("spots").replaceChildren(...elements);
}
