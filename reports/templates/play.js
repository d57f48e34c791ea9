// The two modes, and what the browser remembers.
import { loadGame } from "./play-game.js";
import { loadPosition, playOn } from "./play-position.js";
import { byId, say } from "./play-wire.js";

const modes = { game: loadGame, position: loadPosition };

function enter(mode) {
  for (const each of Object.keys(modes)) {
    document.body.classList.toggle(`in-${each}`, each === mode);
    byId(`to-${each}`).ariaPressed = each === mode;
  }
  history.replaceState(null, "", `#${mode}`);
  say("");
  scrollTo(0, 0);
  return modes[mode]();
}

for (const mode of Object.keys(modes)) byId(`to-${mode}`).onclick = () => enter(mode);
byId("play-on").onclick = async () => (await playOn()) && enter("game");

for (const [id, property] of [["coach", "checked"], ["pace", "value"]]) {
  const kept = localStorage.getItem(id);
  if (kept !== null) byId(id)[property] = JSON.parse(kept);
  byId(id).addEventListener("change", () => localStorage.setItem(id, JSON.stringify(byId(id)[property])));
}

byId("key").open = innerWidth > 900;
const wanted = location.hash.slice(1);
enter(Object.hasOwn(modes, wanted) && !byId("to-game").parentElement.hidden ? wanted : document.body.dataset.start);
