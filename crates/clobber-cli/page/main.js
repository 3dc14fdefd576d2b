// Joins the views to the one state. A view only reads the state, and calls the explorer's actions.

import { BoardView } from "./board-view.js";
import { byId, setText } from "./dom.js";
import { engineView } from "./engine-view.js";
import { Explorer } from "./explorer.js";
import { Exporter } from "./export.js";
import { gameView } from "./game-view.js";
import { Gestures } from "./gestures.js";
import { movesView } from "./moves-view.js";
import { partsView } from "./parts-view.js";
import { describe } from "./rules-form.js";
import { Refusal } from "./server.js";
import { setupView } from "./setup-view.js";
import { statusView } from "./status-view.js";
import { tableView } from "./table-view.js";

const VIEWS = /** @type {const} */ (["board", "table"]);

/** @param {string | null} message */
function showError(message) {
  setText(byId("error-text"), message ? `Error: ${message}` : "");
  byId("error").hidden = !message;
}

/**
 * What is around both views: the tabs, the rules in a sentence, and any error.
 * @param {Explorer} explorer
 */
function frameView(explorer) {
  for (const view of VIEWS) byId(`show-${view}`).onclick = () => explorer.show(view);
  byId("dismiss").onclick = () => explorer.dismissError();
  return () => {
    const { state, game, choices } = explorer;
    for (const view of VIEWS) {
      byId(`${view}-view`).hidden = view !== state.view;
      byId(`show-${view}`).ariaPressed = String(view === state.view);
    }
    const { title, about } = describe(choices, game.setting);
    setText(byId("rules-title"), `${title}.`);
    setText(byId("rules-about"), about);
    showError(state.error);
  };
}

/**
 * Gives the function that shows the whole state.
 * @param {Explorer} explorer
 */
function page(explorer) {
  const [boards, exporter] = [new BoardView(), new Exporter(explorer)];
  new Gestures(boards, explorer);
  const showFrame = frameView(explorer);
  const views = {
    board: [
      () => boards.show(explorer.state.board, explorer.hasHints ? explorer.findings : null),
      ...[statusView, gameView, engineView, setupView].map((view) => view(explorer)),
      movesView(explorer, boards),
      partsView(explorer, exporter),
    ],
    table: [tableView(explorer)],
  };
  return () => {
    showFrame();
    exporter.show();
    views[explorer.state.view].forEach((show) => show());
    document.body.dataset.analysed = String(explorer.isSettled);
  };
}

async function main() {
  const response = await fetch("api/choices");
  let [show, frame] = [() => {}, 0];
  // Many lines may come for one frame. Those that end a quick analysis do not wait for it.
  const explorer = new Explorer(await response.json(), (isUrgent) => {
    cancelAnimationFrame(frame);
    if (isUrgent) show();
    else if (document.body.dataset.analysed === "false" && explorer.isSettled) queueMicrotask(show);
    else frame = requestAnimationFrame(show);
  });
  await explorer.open();
  show = page(explorer);
  show();
}

main().catch((error) => {
  showError(error.message);
  if (!(error instanceof Refusal)) throw error;
});
