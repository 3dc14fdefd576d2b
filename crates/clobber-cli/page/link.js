// Links: the part of an address after its `#`.

/** @import { Choices, Game, Setting, TableSource } from "./types.js" */
/** @typedef {{ game: Game, hasPosition: boolean, table: TableSource | null, fault: string | null }} Link */

const FIRST_POSITION = "xxo.xo|....ox|oxo...|x..xoo|o.xo.x";

// Spaces separate the moves, so one within a move's name is written as this.
const INNER_SPACE = "\u00a0";

/**
 * Every key, with the text that it has when it is left out.
 * @param {Choices} choices
 * @returns {Record<string, string>}
 */
const defaults = ({ rules, switches, reaches, layouts, details }) => ({
  position: FIRST_POSITION,
  first: "x",
  moves: "",
  rules: rules[0].name,
  reach: reaches[0].name,
  layout: layouts[0].name,
  seed: "0",
  ...Object.fromEntries(switches.map(({ name }) => [name, ""])),
  table: "",
  detail: details[0],
});

/**
 * The server judges the names and the moves.
 * @param {string} hash
 * @param {Choices} choices
 * @returns {Link}
 */
export function readLink(hash, choices) {
  // A plus in a sum stays a plus.
  const given = new URLSearchParams(hash.replace(/^#/, "").replaceAll("+", "%2B"));
  const texts = defaults(choices);
  const keys = Object.keys(texts);
  const unknown = [...given.keys()].find((key) => !keys.includes(key));
  for (const key of keys) {
    const text = given.get(key) ?? texts[key];
    texts[key] = key === "position" || key === "moves" ? text : text.toLowerCase();
  }
  const { position, first, rules, reach, layout, seed, table, detail } = texts;
  const switches = choices.switches.map(({ name }) => name).filter((name) => texts[name]);
  const setting = { rules, switches, reach, layout, seed };
  const moves = texts.moves
    .split(" ")
    .filter(Boolean)
    .map((name) => name.replaceAll(INNER_SPACE, " "));
  const [rows, columns] = [0, 1].map((axis) => Number(table.split("x")[axis]) >>> 0);
  return {
    game: { position, first, moves, setting },
    fault:
      unknown === undefined
        ? null
        : `a link has no key "${unknown.slice(0, 40)}"; there are ${keys.join(", ")}`,
    hasPosition: given.has("position"),
    table: table === "file" ? { file: "" } : table ? { setting, size: [rows, columns], detail } : null,
  };
}

/** @param {Setting} setting */
const keysOf = ({ switches, ...names }) => ({
  ...names,
  ...Object.fromEntries(switches.map((name) => [name, "1"])),
});

/**
 * @param {Game | TableSource} subject
 * @param {Choices} choices
 */
export function writeLink(subject, choices) {
  /** @type {Record<string, string>} */
  let texts = { table: "file" };
  if ("size" in subject) {
    texts = { table: subject.size.join("x"), detail: subject.detail, ...keysOf(subject.setting) };
  } else if ("moves" in subject) {
    const moves = subject.moves.map((name) => name.replaceAll(" ", INNER_SPACE)).join(" ");
    texts = { position: subject.position, first: subject.first, moves, ...keysOf(subject.setting) };
  }
  const usual = defaults(choices);
  const kept = Object.entries(texts).filter(([key, text]) => key === "position" || text !== usual[key]);
  return `#${kept.map(([key, text]) => `${key}=${encodeURIComponent(text).replaceAll("%7C", "|")}`).join("&")}`;
}
