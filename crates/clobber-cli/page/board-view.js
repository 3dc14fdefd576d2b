// The boards of the position in view, with the marks of hints, of a picked stone and of a preview.

import { byId, changes, html, refill, tint } from "./dom.js";
import { arrow, drawTerm } from "./drawing.js";

/** @import { Drawn } from "./drawing.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Board, Site } from "./types.js" */

// The least and the most pixels for a square, and those between two terms of a sum.
const MIN_SQUARE_PX = 24;
const MAX_SQUARE_PX = 120;
const PLUS_PX = 44;

// The width of a value among the terms, in squares.
const VALUE_WIDTH = 1.2;

export class BoardView {
  element = byId("boards");
  /** @type {Board | null} */
  board = null;
  /** @type {(ReturnType<typeof drawTerm> | null)[]} */
  terms = [];
  /** @type {Site | null} The stone that the user is about to move. */
  picked = null;
  /** @type {Findings | null} */
  #hints = null;
  /** @type {number | null} */
  #previewed = null;
  /** @type {number[]} For each term, the cell that Tab comes to. */
  #stops = [];
  #hasNews = changes();

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * @param {Board} board
   * @param {Findings | null} hints
   */
  show(board, hints) {
    if (board !== this.board) this.#draw(board);
    this.#hints = hints;
    if (this.#hasNews(board, hints, hints?.version)) this.#mark();
  }

  /** @param {Site | null} site */
  pick(site) {
    this.picked = site;
    this.#mark();
  }

  /** @param {number | null} move */
  preview(move) {
    if (move === this.#previewed) return;
    this.#previewed = move;
    this.#mark();
  }

  /**
   * The mover's moves with the stone on a site, each with its index.
   * @param {Site | null} site
   */
  movesFrom(site) {
    const moves = this.board?.moves ?? [];
    return moves.flatMap(({ term, cells, name }, index) =>
      site && term === site.term && cells?.[0] === site.cell ? [{ index, name, to: cells[1] }] : [],
    );
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Site | null}
   */
  siteOf(target) {
    const element = target instanceof Element && target.closest(".cell");
    const cells = this.terms.map((term) => term?.cells.findIndex((cell) => cell === element) ?? -1);
    const term = cells.findIndex((cell) => cell >= 0);
    return term < 0 ? null : { term, cell: cells[term] };
  }

  /** @param {Site} site */
  focus({ term, cell }) {
    this.#stops[term] = cell;
    this.#markStops();
    this.terms[term]?.cells[cell].focus();
  }

  #markStops() {
    this.terms.forEach((term, at) => {
      const stop = Math.min(this.#stops[at] ?? 0, Number(term?.cells.length) - 1);
      term?.cells.forEach((cell, index) => (cell.tabIndex = index === stop ? 0 : -1));
    });
  }

  /** @param {Board} board */
  #draw(board) {
    [this.board, this.picked, this.#previewed] = [board, null, null];
    this.terms = board.terms.map((term, index) => (term.cells ? drawTerm(board, index) : null));
    for (const { term, cells } of board.moves)
      if (cells) this.terms[term]?.cells[cells[0]].classList.add("movable");
    this.#markStops();
    const scrolls = [...this.element.querySelectorAll(".term")].map((term) => term.scrollLeft);
    this.#fit();
    const terms = board.terms.map(({ value }, index) => {
      const part = board.components.findIndex(({ term }) => term === index);
      const label =
        part >= 0 && html("span", { class: `swatch ${tint(part)}` }, board.components[part].label);
      return html(
        "div",
        { class: "term" },
        this.terms[index]?.picture ??
          html("div", { class: "summand" }, label, html("span", { class: "value" }, value?.shown)),
        // The names of moves in a sum start with this number.
        board.terms.length > 1 && html("small", {}, `term ${index}`),
      );
    });
    refill(
      this.element,
      terms.map((term, index) => html("div", { class: "added" }, index > 0 && "+", term)),
    );
    terms.forEach((term, at) => scrolls[at] && (term.scrollLeft = scrolls[at]));
  }

  // All terms get squares of one size: the largest at which they fit side by side, or else in rows.
  #fit() {
    const { clientWidth } = this.element;
    const room = parseFloat(getComputedStyle(this.element).getPropertyValue("--room")) * innerHeight;
    const widths = this.terms.map((term) => term?.width ?? VALUE_WIDTH);
    const tallest = Math.max(1, ...this.terms.map((term) => term?.height ?? 1));
    const total = widths.reduce((sum, width) => sum + width, 0);
    const inRows = (/** @type {number} */ rows) =>
      Math.min(
        (clientWidth - PLUS_PX * (Math.ceil(widths.length / rows) - Number(rows === 1))) /
          Math.max(total / rows, ...widths),
        room / rows / tallest,
      );
    const square = Math.max(MIN_SQUARE_PX, Math.min(MAX_SQUARE_PX, Math.max(...[1, 2, 3].map(inRows))));
    for (const term of this.terms)
      if (term) term.picture.style.width = `${Math.floor(term.width * square)}px`;
  }

  #mark() {
    const { board, picked } = this;
    if (!board) return;
    const states = ["picked", "target", "leaving", "taken", "wins", "draws", "loses", "unknown"];
    for (const element of this.element.querySelectorAll(".picked, .target, .leaving, .taken")) {
      element.classList.remove(...states);
      element.removeAttribute("aria-description");
    }
    /** @type {(term: number, cell: number, ...names: string[]) => void} */
    const set = (term, cell, ...names) => {
      this.terms[term]?.cells[cell].classList.add(...names);
      this.terms[term]?.cells[cell].setAttribute("aria-description", names.join(", "));
    };
    if (picked) set(picked.term, picked.cell, "picked");
    for (const { index, to } of this.movesFrom(picked)) {
      set(board.moves[index].term, to, "target", ...(this.#hints ? [this.#hints.verdict(index)] : []));
    }
    const previewed = board.moves[this.#previewed ?? -1];
    previewed?.cells?.forEach((cell, end) => set(previewed.term, cell, end ? "taken" : "leaving"));
    if (previewed && !previewed.cells)
      this.element.querySelectorAll(".term")[previewed.term].classList.add("taken");
    const shown = this.#previewed === null ? (this.#hints?.best() ?? []) : [this.#previewed];
    const drawn = new Set(shown.map((index) => `${board.moves[index].term}:${board.moves[index].cells}`));
    this.terms.forEach((term) => term?.arrows.replaceChildren());
    for (const index of shown) {
      const { term, cells } = board.moves[index];
      const kind = index === this.#previewed ? "preview" : (this.#hints?.verdict(index) ?? "");
      const hasReverse = drawn.has(`${term}:${cells?.toReversed()}`);
      if (cells)
        this.terms[term]?.arrows.append(
          arrow(/** @type {Drawn} */ (board.terms[term]), cells, kind, hasReverse),
        );
    }
  }
}
