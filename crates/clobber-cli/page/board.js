// Drawing the boards, and taking clicks and keys on them. The server says what is legal.

import { byId, html, refill, svg } from "./dom.js";

export const SIGNS = { wins: "✓", loses: "✗", unknown: "?" };

// The least and the most pixels for a square.
const SQUARE_PX = [26, 76];

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAINTS = { x: "x", o: "o", ".": ".", Delete: ".", Backspace: "." };

export const tint = (index) => `tint-${index % 6}`;

export class Boards {
  #board = null;
  #marks = [];
  #picked = null;
  #focus = [];

  // `actions` has `tool()`, `paint(term, cell, stone)` and `play(name)`.
  constructor(actions) {
    this.actions = actions;
  }

  show(board) {
    [this.#board, this.#picked] = [board, null];
    this.#draw();
  }

  // Marks each move as `wins`, `loses` or `unknown`.
  mark(verdicts) {
    this.verdicts = verdicts;
    this.#marks.forEach((layer, term) => layer.replaceChildren(...this.#marksOf(term)));
  }

  #movesFrom(term, cell) {
    return this.#board.moves.filter((move) => move.term === term && move.cells?.[0] === cell);
  }

  #press(term, cell) {
    this.#focus[term] = cell;
    const tool = this.actions.tool();
    if (tool !== "play") return this.actions.paint(term, cell, tool);
    const move = this.#picked?.term === term && this.#movesFrom(term, this.#picked.cell).find((one) => one.cells[1] === cell);
    const isAgain = this.#picked?.term === term && this.#picked.cell === cell;
    this.#picked = move || isAgain || !this.#movesFrom(term, cell).length ? null : { term, cell };
    if (move) this.actions.play(move.name);
    else this.#draw();
  }

  #key(event, term, cell) {
    const { cells, columns } = this.#board.terms[term];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const next = cell + across + down * (columns ?? 1);
      const staysInRow = !across || !columns || Math.floor(next / columns) === Math.floor(cell / columns);
      const elements = event.currentTarget.parentNode.querySelectorAll(".cell");
      if (cells[next] && staysInRow) {
        [elements[cell].tabIndex, elements[next].tabIndex, this.#focus[term]] = [-1, 0, next];
        elements[next].focus();
      }
    } else if (event.key === "Enter" || event.key === " ") this.#press(term, cell);
    else if (event.key in PAINTS) this.actions.paint(term, cell, PAINTS[event.key]);
    else if (event.key === "Escape") this.show(this.#board);
    else return;
    event.preventDefault();
  }

  #marksOf(term) {
    const { cells } = this.#board.terms[term];
    return this.#board.moves.flatMap((move, index) => {
      if (move.term !== term || !move.cells) return [];
      const verdict = this.verdicts?.[index] ?? "unknown";
      const [[x, y], [toX, toY]] = move.cells.map((cell) => cells[cell].at);
      const angle = Math.atan2(toY - y, toX - x);
      // A move and its reverse keep to their own sides.
      const hasReverse = this.#movesFrom(term, move.cells[1]).some((other) => other.cells[1] === move.cells[0]);
      const [along, aside] = [Math.min(0.55, Math.hypot(toX - x, toY - y) / 2), hasReverse ? 0.16 : 0];
      const at = [x + along * Math.cos(angle) - aside * Math.sin(angle), y + along * Math.sin(angle) + aside * Math.cos(angle)];
      const arrow = { class: "back", d: "M-.26-.06H0V-.18L.28 0 0 .18V.06H-.26Z", transform: `rotate(${(angle * 180) / Math.PI})` };
      const shapes = verdict === "wins" ? [svg("path", arrow)] : [svg("circle", { class: "back", r: 0.11 }), svg("text", {}, SIGNS[verdict])];
      return svg("g", { class: `mark ${verdict}`, transform: `translate(${at})` }, shapes);
    });
  }

  #cell(term, index, part) {
    const { cells, columns } = this.#board.terms[term];
    const { name, at, stone, height } = cells[index];
    const [picked, last] = [this.#picked?.term === term ? this.#picked.cell : -1, this.#board.last];
    const states = {
      picked: picked === index,
      target: this.#movesFrom(term, picked).some((move) => move.cells[1] === index),
      last: last?.term === term && last.cells?.includes(index),
    };
    const active = Object.keys(states).filter((state) => states[state]);
    const words = [name, stone ?? "empty", height > 0 && `height ${height}`, part && `part ${part.label}`, ...active];
    const attributes = {
      class: ["cell", part ? tint(part.index) : "", ...active].join(" "),
      transform: `translate(${at})`,
      role: "button",
      tabindex: index === Math.min(this.#focus[term] ?? 0, cells.length - 1) ? 0 : -1,
      "aria-label": words.filter(Boolean).join(", "),
      "data-key": `${term}:${name}`,
      onclick: () => this.#press(term, index),
      onkeydown: (event) => this.#key(event, term, index),
    };
    return svg("g", attributes,
      svg("rect", { class: "square", x: -0.5, y: -0.5, width: 1, height: 1, rx: columns ? 0 : 0.5 }),
      svg("circle", { class: "ring", r: 0.42 }),
      stone || !columns ? svg("circle", { class: stone ?? "vacant", r: stone ? 0.34 : 0.06 }) : null,
      stone ? svg("text", {}, height > 0 ? String(height) : (part?.label ?? "")) : null,
      columns ? null : svg("text", { x: 0.5, y: 0.55 }, name.slice(0, 8)),
    );
  }

  #term(term, index) {
    if (!term.cells) return html("div", { class: "term" }, term.value?.shown ?? term.text);
    const { cells, rows, columns, edges } = term;
    const parts = [];
    this.#board.components.forEach(({ label, term: own, cells: sites }, at) => {
      if (own === index) sites.forEach((site) => (parts[site] = { label, index: at }));
    });
    const [width, height] = [0, 1].map((axis) => Math.max(0.5, ...cells.map((cell) => cell.at[axis])) + 0.5);
    const names = cells.flatMap(({ name, at: [x, y] }) => [
      columns && x === 0.5 ? svg("text", { x: -0.25, y }, name.replace(/\D+/, "")) : null,
      columns && y === rows - 0.5 ? svg("text", { x, y: rows + 0.25 }, name.replace(/\d+/, "")) : null,
    ]);
    const ground = columns
      ? svg("rect", { class: "ground", width, height })
      : edges.map(([a, b]) => svg("path", { class: "edge", d: `M${cells[a].at}L${cells[b].at}` }));
    this.#marks[index] = svg("g", { "aria-hidden": true }, this.#marksOf(index));
    const picture = svg("svg",
      { viewBox: `-0.5 -0.1 ${width + 1} ${height + 0.6}`, role: "group", "aria-label": `Board ${index + 1}` },
      ground,
      svg("g", { "aria-hidden": true }, names),
      cells.map((_, cell) => this.#cell(index, cell, parts[cell])),
      this.#marks[index],
    );
    picture.style.width = `${(width + 1) * SQUARE_PX[1] * (this.#board.terms.length > 1 ? 0.7 : 1)}px`;
    picture.style.minWidth = `${(width + 1) * SQUARE_PX[0]}px`;
    return html("div", { class: "term" }, picture);
  }

  #draw() {
    this.#marks = [];
    const scrolls = [...byId("boards").children].map((child) => child.scrollLeft);
    const plus = () => html("div", { class: "term" }, "+");
    refill(byId("boards"), this.#board.terms.flatMap((term, index) => [...(index ? [plus()] : []), this.#term(term, index)]));
    [...byId("boards").children].forEach((child, at) => scrolls[at] && (child.scrollLeft = scrolls[at]));
  }
}

// The position's text, as it is drawn.
export function textOf(board) {
  const cell = ({ stone, height }) => (stone ?? ".") + (height > 1 ? height : "");
  const row = ({ cells, columns }, at) => cells.slice(at * columns, (at + 1) * columns).map(cell).join("");
  const term = (one) => (one.columns ? Array.from({ length: one.rows }, (_, at) => row(one, at)).join("|") : one.text);
  return board.terms.map(term).join(" + ");
}
