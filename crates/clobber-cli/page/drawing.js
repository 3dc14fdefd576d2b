// The shapes of one board or graph. The unit is the side of a square.

import { svg, tint } from "./dom.js";

/** @import { Board, Cell, Point, Term } from "./types.js" */
/** @typedef {Term & { cells: Cell[] }} Drawn */

// The radius of a stone on a square, and of a vertex.
const STONE = 0.38;
const VERTEX = 0.4;

const HEXAGON = "M0 -.5774 .5 -.2887V.2887L0 .5774-.5 .2887V-.2887Z";

// A vertex's name has at most two lines of so many characters.
const NAME_LINE = 6;

// The label of a graph's component is tried beside so many of its vertices, in so many directions.
const VERTICES_TRIED = 8;
const WAYS = 16;

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function distanceToSegment([x, y], [fromX, fromY], [toX, toY]) {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - fromX - share * across, y - fromY - share * down);
}

/**
 * Where a component's label goes: on a board, in the corner of its first square; on a graph, beside
 * one of its vertices, as far as can be from the edges, and so from the arrows along them.
 * @param {Drawn} term
 * @param {number[]} sites
 * @returns {Point}
 */
function placeOfLabel({ cells, edges, is_hex: isHex }, sites) {
  if (!edges) return [cells[sites[0]].at[0] - 0.34, cells[sites[0]].at[1] - (isHex ? 0.24 : 0.34)];
  /** @param {Point} point */
  const clearance = (point) =>
    Math.min(
      0.5,
      edges.reduce((least, [a, b]) => Math.min(least, distanceToSegment(point, cells[a].at, cells[b].at)), 1),
      cells.reduce(
        (least, { at }) => Math.min(least, 2 * distanceToSegment(point, at, at) - 2 * VERTEX + 0.2),
        1,
      ),
    );
  let best = { place: cells[sites[0]].at, room: -1 };
  for (const [x, y] of sites.slice(0, VERTICES_TRIED).map((site) => cells[site].at)) {
    for (let way = 0; way < WAYS && best.room < 0.5; way += 1) {
      const angle = 2 * Math.PI * (way / WAYS + 5 / 8);
      const place = /** @type {Point} */ ([x + 0.58 * Math.cos(angle), y + 0.58 * Math.sin(angle)]);
      const room = clearance(place);
      if (room > best.room) best = { place, room };
    }
  }
  return best.place;
}

/**
 * Text that is centred on a point. It is scaled down, since browsers round the metrics of tiny fonts.
 * @param {string} content
 * @param {number} size
 * @param {Point} at
 */
const text = (content, size, at = [0, 0]) =>
  svg("text", { "font-size": 100, y: 36, transform: `translate(${at}) scale(${size / 100})` }, content);

/**
 * A name within its vertex, where no edge or arrow can cross it.
 * @param {string} name
 */
function nameLines(name) {
  const letters = [...name];
  if (letters.length > 2 * NAME_LINE) letters.splice(2 * NAME_LINE - 1, Infinity, "…");
  const width = letters.length > NAME_LINE ? Math.ceil(letters.length / 2) : NAME_LINE;
  const lines = [letters.slice(0, width), letters.slice(width)].filter((line) => line.length);
  const size = Math.min(lines.length > 1 ? 0.2 : 0.32, 1.05 / (lines[0]?.length ?? 1));
  return lines.map((line, at) => text(line.join(""), size, [0, (at - (lines.length - 1) / 2) * size * 1.1]));
}

/**
 * @param {Cell} cell
 * @param {boolean} isVertex
 */
export function piece({ name, stone, height }, isVertex) {
  if (!stone && !isVertex) return null;
  const size = Math.min(0.38, 1 / String(height).length);
  return svg(
    "g",
    { class: `piece ${stone ?? "vacant"} ${isVertex ? "vertex" : ""}` },
    svg("circle", { r: isVertex ? VERTEX : STONE }),
    isVertex ? nameLines(name) : height > 0 && text(String(height), size),
  );
}

/**
 * An arrow from one cell to another.
 * @param {Drawn} term
 * @param {[number, number]} ends
 * @param {string} kind Its class.
 * @param {boolean} hasReverse Whether it must keep to its own side.
 */
export function arrow({ cells, edges }, ends, kind, hasReverse) {
  const [[x, y], [toX, toY]] = ends.map((cell) => cells[cell].at);
  const gap = edges ? VERTEX + 0.02 : cells[ends[0]].height ? 0.25 : 0.18;
  const tip = Math.hypot(toX - x, toY - y) - gap;
  const neck = tip - 0.26;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${kind}`,
    d: `M${gap} -.055H${neck}V-.16L${tip} 0 ${neck} .16V.055H${gap}Z`,
    transform: `translate(${x} ${y}) rotate(${angle}) translate(0 ${hasReverse ? 0.16 : 0})`,
  });
}

/** @param {Drawn} term */
function coordinates({ cells, columns = 1, is_hex: isHex }) {
  return cells.flatMap(({ name, at: [x, y] }, site) => [
    site % columns === 0 && text(name.replace(/\D+/, ""), 0.22, [x - 0.7, y]),
    site + columns >= cells.length && text(name.replace(/\d+/, ""), 0.22, [x, y + (isHex ? 0.76 : 0.7)]),
  ]);
}

/**
 * The picture of one term, with its cells, its empty layer for arrows, and its size.
 * @param {Board} board
 * @param {number} index
 */
export function drawTerm(board, index) {
  const term = /** @type {Drawn} */ (board.terms[index]);
  const { cells, edges, is_hex: isHex } = term;
  const parts = board.components
    .map((part, at) => ({ ...part, tint: tint(at) }))
    .filter((part) => part.term === index);
  const partOf = new Map(parts.flatMap((part) => part.cells.map((cell) => [cell, part])));
  const elements = cells.map((cell, at) => {
    const [part, { name, stone, height }] = [partOf.get(at), cell];
    const isLast = board.last?.term === index && board.last.cells?.includes(at);
    const words = [name, stone ?? "empty", height > 0 && `height ${height}`, part && `part ${part.label}`];
    const attributes = {
      class: `cell ${part?.tint ?? ""} ${isLast ? "last" : ""}`,
      transform: `translate(${cell.at})`,
      role: "button",
      tabindex: -1,
      "aria-label": words.filter(Boolean).join(", "),
      "data-key": `${index}:${name}`,
    };
    return svg(
      "g",
      attributes,
      edges && svg("title", {}, name),
      isHex
        ? svg("path", { class: "square", d: HEXAGON })
        : svg("rect", { class: "square", x: -0.5, y: -0.5, width: 1, height: 1, rx: edges ? 0.5 : 0 }),
      piece(cell, Boolean(edges)),
      svg("circle", { class: "ring", r: edges ? 0.47 : 0.44 }),
    );
  });
  const labels = parts.map(({ label, cells: sites, tint }) =>
    svg(
      "g",
      { class: `label ${tint}`, transform: `translate(${placeOfLabel(term, sites)})` },
      svg("rect", { x: -0.135, y: -0.135, width: 0.27, height: 0.27, rx: 0.06 }),
      text(label, label.length > 1 ? 0.15 : 0.21),
    ),
  );
  const [right, bottom] = [0, 1].map((axis) => Math.max(0.5, ...cells.map((cell) => cell.at[axis])) + 0.5);
  const box = edges
    ? [-0.3, -0.3, right + 0.6, bottom + 0.6]
    : [-0.4, -0.05, right + 0.45, bottom + (isHex ? 0.5 : 0.45)];
  const wood = isHex
    ? cells.map(({ at }) => svg("path", { class: "ground", d: HEXAGON, transform: `translate(${at})` }))
    : [svg("rect", { class: "ground", width: right, height: bottom })];
  const ground = edges
    ? edges.map(([a, b]) => svg("path", { class: "edge", d: `M${cells[a].at}L${cells[b].at}` }))
    : [...wood, ...coordinates(term)];
  const arrows = svg("g", { "aria-hidden": true });
  const picture = svg(
    "svg",
    { viewBox: box.join(" "), role: "group", "aria-label": `${edges ? "Graph" : "Board"} ${index + 1}` },
    svg("g", { class: "backdrop", "aria-hidden": true }, ground),
    // On a graph, an arrow passes under a vertex that is in its way.
    edges ? [arrows, ...elements] : [...elements, arrows],
    svg("g", { "aria-hidden": true }, labels),
  );
  return { picture, cells: elements, arrows, width: box[2], height: box[3] };
}
