// The state of the page, as its address holds it.

export const DEFAULTS = {
  position: "xxo.xo|....ox|oxo...|x..xoo|o.xo.x",
  first: "x",
  moves: "",
  rules: "clobber",
  reach: "orthogonal",
  layout: "checkerboard",
  seed: "0",
  impartial: "",
  table: "",
};

// Browsers refuse to change the address very often.
const DELAY_MS = 80;

let pending;

export function readAddress() {
  clearTimeout(pending);
  // A plus in a sum stays a plus.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const state = Object.fromEntries(Object.entries(DEFAULTS).map(([key, text]) => [key, given.get(key) ?? text]));
  return { ...state, moves: state.moves.split(" ").filter(Boolean).map((name) => name.replaceAll("\u00a0", " ")) };
}

export function writeAddress(state) {
  const moves = state.moves.map((name) => name.replaceAll(" ", "\u00a0")).join(" ");
  const kept = Object.entries({ ...state, moves }).filter(([key, text]) => key === "position" || text !== DEFAULTS[key]);
  const hash = kept.map(([key, text]) => `${key}=${encodeURIComponent(text).replaceAll("%7C", "|")}`).join("&");
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", `#${hash}`), DELAY_MS);
}

// The same as the server takes it.
export function requestOf({ position, first, moves, rules, reach, layout, seed, impartial }) {
  return { position, first, moves, rules, reach, layout, seed: Number(seed) >>> 0, impartial: Boolean(impartial) };
}
