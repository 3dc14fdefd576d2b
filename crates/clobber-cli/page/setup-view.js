// Setting up a position: by its text, a size, an example, the tools, the mover and the rules.

import { byId, changes, find, onSubmit, setText } from "./dom.js";
import { rulesForm } from "./rules-form.js";

/** @import { Explorer } from "./explorer.js" */
/** @import { Start } from "./types.js" */

// The most characters of a position in the title of its step.
const MAX_TITLE = 24;

/**
 * A group of buttons of which one is pressed. Gives the function that shows which.
 * @param {string} id
 * @param {(value: string) => void} choose
 */
function toggles(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  buttons.forEach((button) => (button.onclick = () => choose(button.value)));
  return (/** @type {string} */ value) =>
    buttons.forEach((button) => (button.ariaPressed = String(button.value === value)));
}

/** @param {Explorer} explorer */
export function setupView(explorer) {
  const [text, hasNewBoard] = [find("position", HTMLTextAreaElement), changes()];
  // Text that is being typed is never replaced.
  let isTyped = false;

  /**
   * Brings the board into view, unless the position is refused.
   * @param {string} title
   * @param {Partial<Start>} changes
   */
  async function start(title, changes) {
    if (await explorer.start(title, changes)) scrollTo(0, 0);
  }

  /** @param {string} position */
  function enter(position) {
    const line = position.trim().replaceAll(/\s+/g, " ");
    const brief = line.length > MAX_TITLE ? `${line.slice(0, MAX_TITLE)}…` : line;
    isTyped = false;
    start(`Position: ${brief}`, { position });
  }

  text.oninput = () => (isTyped = true);
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    enter(text.value);
  };
  onSubmit("position-form", () => enter(text.value));
  addEventListener("paste", ({ target, clipboardData }) => {
    const pasted = clipboardData?.getData("text");
    if (pasted && !(target instanceof Element && target.closest("input, textarea, dialog")))
      enter((text.value = pasted));
  });
  onSubmit("size-form", ({ submitter }) => {
    const [rows, columns] = ["rows", "columns"].map((id) => find(id, HTMLInputElement).valueAsNumber);
    const [size, isEmpty] = [`${rows}x${columns}`, submitter?.id === "clear"];
    const position = isEmpty ? Array(rows).fill(`.^${columns}`).join("|") : size;
    explorer.prefer({ tool: isEmpty ? "x" : "play" });
    start(`${isEmpty ? "Empty" : "New"} ${size} board`, { position, first: "x" });
  });
  for (const example of byId("examples").querySelectorAll("a")) {
    example.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      explorer.prefer({ tool: "play" });
      explorer.openLink(`Example: ${example.text}`, example.hash);
    };
  }
  const showTool = toggles("tools", (tool) => explorer.prefer({ tool }));
  const showMover = toggles("movers", (first) => explorer.start(`${first} to move`, { first }));
  const showRules = rulesForm("board-rules", explorer.choices, (title, change) =>
    explorer.changeSetting(title, change),
  );

  return () => {
    const { state, isBusy } = explorer;
    if (hasNewBoard(state.board) && !(isTyped && document.activeElement === text))
      [text.value, isTyped] = [state.board.position, false];
    const { title, parent } = explorer.history.steps[state.step];
    setText(byId("setup-says"), title && parent !== null ? `New step · ${title}` : "");
    showTool(state.preferences.tool);
    showMover(state.board.turn);
    byId("boards").dataset.tool = state.preferences.tool;
    if (!isBusy) showRules(explorer.game.setting, state);
  };
}
