// The page's state, and the controls that change it.

import { readAddress, requestOf, writeAddress } from "./address.js";
import { Analysis } from "./analysis.js";
import { Boards, textOf } from "./board.js";
import { byId, html, refill, showError } from "./dom.js";
import { Channel } from "./server.js";
import { TableView } from "./table.js";

const SETTINGS = ["rules", "reach", "layout", "seed"];
const MAX_UNDONE = 200;

let state = readAddress();
// The server's account of the last state that it could read.
let board = null;
let shown = null;
// The moves that were taken back, and the states before each edit.
let ahead = [];
const edits = [];

const channels = { board: new Channel("board"), best: new Channel("best") };
const checked = (name) => document.querySelector(`[name=${name}]:checked`).value;
const boards = new Boards({ tool: () => checked("tool"), paint, play });
const analysis = new Analysis(boards, play);
const table = new TableView(({ rules, reach, impartial, layout, seed }, { position }) => {
  const setting = { rules, reach, layout: layout ?? "checkerboard", seed: String(seed ?? 0) };
  edit({ ...setting, impartial: impartial ? "1" : "", position, first: "x", table: "" });
});

function showControls() {
  SETTINGS.forEach((id) => (byId(id).value = state[id]));
  byId("impartial").checked = Boolean(state.impartial);
  byId("seed-label").hidden = state.layout !== "random";
  for (const [view, isShown] of [["position", !state.table], ["table", Boolean(state.table)]]) {
    byId(`${view}-view`).hidden = !isShown;
    byId(`show-${view}`).setAttribute("aria-pressed", isShown);
  }
  const step = (name, index) => {
    const attributes = { class: index < state.moves.length ? "" : "ahead", "data-key": index, onclick: () => stepTo(index + 1) };
    return html("li", {}, html("button", attributes, `${index + 1}. ${name.slice(0, 40)}`));
  };
  refill(byId("history"), [...state.moves, ...ahead].map(step));
}

// Shows the state, and drops all work on the one before.
async function refresh({ mayEngineMove = true } = {}) {
  analysis.drop();
  channels.best.cancel();
  table.drop();
  showError(null);
  showControls();
  writeAddress(state);
  if (state.table) {
    channels.board.cancel();
    const size = [0, 1].map((axis) => Number(state.table.split("x")[axis]) >>> 0);
    [byId("table-rows").value, byId("table-columns").value] = size;
    return table.solve(requestOf(state), size);
  }
  let answer;
  const textBefore = byId("position").value;
  const end = await channels.board.ask(requestOf(state), (line) => (answer = line.board ?? answer));
  if (end.cancelled) return;
  if (!end.done) {
    // What is in view stays, with the text that was refused.
    const [refused, typed] = [end.error ?? end.limit, state.position];
    if (shown && shown !== state) {
      [state, ahead] = [shown, []];
      await refresh({ mayEngineMove: false });
    }
    byId("position").value = typed;
    return showError(refused);
  }
  [board, shown] = [answer, (state = { ...state, position: answer.start })];
  writeAddress(state);
  // What has been typed meanwhile stays.
  if (byId("position").value === textBefore) byId("position").value = board.position;
  document.querySelector(`[name=mover][value=${board.mover}]`).checked = true;
  byId("engine-move").disabled = !board.has_engine || !board.moves.length;
  boards.show(board);
  analysis.start(requestOf(state), board);
  if (mayEngineMove && byId("engine").value === board.mover) engineMoves();
}

// Starts a new game from what is in view, with these changes.
function edit(changes) {
  edits.push(state);
  edits.splice(0, edits.length - MAX_UNDONE);
  const inView = board && state.moves.length ? { position: textOf(board), first: board.mover } : {};
  [state, ahead] = [{ ...state, ...inView, moves: [], ...changes }, []];
  byId("engine-says").textContent = "";
  refresh({ mayEngineMove: checked("tool") === "play" });
}

function paint(term, index, stone) {
  if (!board.terms[term].columns) return showError("a graph is edited in its text");
  const cell = board.terms[term].cells[index];
  Object.assign(cell, { stone: stone === "." ? null : stone, height: stone === "." ? 0 : Math.min(cell.height, 1) });
  edit({ position: textOf(board) });
}

function play(name) {
  // Until the server has answered, the moves in view are those of the position before.
  if (shown !== state) return;
  ahead = ahead[0] === name ? ahead.slice(1) : [];
  state = { ...state, moves: [...state.moves, name] };
  refresh();
}

function stepTo(count) {
  const all = [...state.moves, ...ahead];
  [state, ahead] = [{ ...state, moves: all.slice(0, count) }, all.slice(count)];
  byId("engine-says").textContent = "";
  return refresh({ mayEngineMove: false });
}

async function undo() {
  if (state.moves.length) {
    await stepTo(state.moves.length - 1);
    if (state.moves.length && byId("engine").value === board.mover) stepTo(state.moves.length - 1);
  } else if (edits.length) {
    [state, ahead] = [{ ...edits.pop(), table: "" }, []];
    refresh({ mayEngineMove: false });
  }
}

async function engineMoves() {
  if (!board?.has_engine || !board.moves.length) return;
  byId("engine-says").textContent = "The engine is thinking…";
  const [{ mover }, found] = [board, {}];
  const end = await channels.best.ask({ ...requestOf(state), level: byId("level").value }, (line) => Object.assign(found, line));
  if (end.error) showError(end.error);
  if (!end.done || !found.best) return;
  byId("engine-says").textContent = `The engine played ${found.best} for ${mover}, with ${found.verdict}.`;
  play(found.best);
}

function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action(event);
  };
}

function showTable() {
  state = { ...state, table: `${byId("table-rows").value}x${byId("table-columns").value}` };
  refresh();
}

onSubmit("rules-form", () => {});
onSubmit("table-form", showTable);
onSubmit("position-form", () => edit({ position: byId("position").value }));
onSubmit("size-form", ({ submitter }) => {
  const [rows, columns] = ["rows", "columns"].map((id) => Number(byId(id).value));
  const empty = Array(rows).fill(`.^${columns}`).join("|");
  edit({ position: submitter?.id === "clear" ? empty : `${rows}x${columns}`, first: "x" });
});
byId("position").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("position-form").requestSubmit();
};
byId("rules-form").onchange = ({ target }) => {
  const changes = { [target.id]: target.id === "impartial" ? (target.checked ? "1" : "") : target.value };
  const grid = board?.terms.length === 1 && board.terms[0];
  // A layout is for a full board, and only San Jego has heights.
  if (grid?.columns && ["layout", "seed"].includes(target.id)) changes.position = `${grid.rows}x${grid.columns}`;
  if (grid?.columns && target.id === "rules" && !target.value.startsWith("san-jego")) changes.position = textOf(board).replace(/\d/g, "");
  edit(changes);
};
byId("movers").onchange = () => edit({ first: checked("mover") });
byId("engine").onchange = () => (byId("engine").value === board?.mover ? engineMoves() : channels.best.cancel());
byId("engine-move").onclick = engineMoves;
byId("undo").onclick = undo;
byId("redo").onclick = () => ahead.length && stepTo(state.moves.length + 1);
byId("show-table").onclick = showTable;
byId("show-position").onclick = () => {
  state = { ...state, table: "" };
  refresh({ mayEngineMove: false });
};
window.onhashchange = () => {
  [state, ahead] = [readAddress(), []];
  refresh();
};
refresh();
