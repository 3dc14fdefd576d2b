// The values and the verdicts of the position in view, and their export.

import { SIGNS, tint } from "./board.js";
import { byId, html, refill, save, showDialog } from "./dom.js";
import { Work } from "./server.js";

// A longer form is cut short on the screen, and saved whole.
const MAX_SHOWN = 20_000;

export class Analysis {
  #work = { values: new Work("values-work"), moves: new Work("moves-work"), export: new Work("export-work") };
  #due = new Set();

  constructor(boards, play) {
    Object.assign(this, { boards, play });
    byId("preview").onclick = () => this.#figure("svg", true);
    byId("export-svg").onclick = () => this.#figure("svg");
    byId("export-tikz").onclick = () => this.#figure("tikz");
    byId("export-json").onclick = () => this.#exportJson();
  }

  // Drops all work, and what it had found.
  drop() {
    Object.values(this.#work).forEach((work) => work.drop());
    Object.assign(this, { verdicts: [], worths: [], whole: null, verdict: null, outcome: null, isValued: false });
    this.boards.verdicts = [];
    document.body.dataset.analysed = "false";
  }

  async start(request, board) {
    this.drop();
    Object.assign(this, { request, board });
    this.#showMoves();
    this.#showValues();
    const ends = await Promise.all([this.#findMoves(false), board.has_values ? this.#findValues(false) : {}]);
    if (ends.some((end) => end.dropped)) return;
    this.#flush();
    document.body.dataset.analysed = "true";
  }

  // Many lines may come for one frame.
  #soon(part) {
    if (!this.#due.size) requestAnimationFrame(() => this.#flush());
    this.#due.add(part);
  }

  #flush() {
    if (this.#due.delete("moves")) this.#showMoves();
    if (this.#due.delete("values")) this.#showValues();
  }

  async #findMoves(long) {
    const end = await this.#work.moves.run("moves", { ...this.request, long }, (line) => {
      if ("move" in line) this.verdicts[line.move] = line.wins ? "wins" : "loses";
      this.verdict = line.verdict ?? this.verdict;
      this.outcome = line.outcome ? line : this.outcome;
      this.#soon("moves");
    });
    if (end.limit || end.cancelled) {
      const why = end.cancelled ? "Cancelled." : long ? `Stopped: ${end.limit}.` : "This needs more time.";
      this.#work.moves.offer(why, "Solve", () => this.#findMoves(true));
    }
    return end;
  }

  async #findValues(long, work = this.#work.values, full = false) {
    this.tookLong = long;
    const end = await work.run("values", { ...this.request, long, full }, (line) => {
      if (line.whole) this.whole = line.whole;
      else this.worths[line.component] = line.worth;
      this.#soon("values");
    });
    if (end.dropped || full) return end;
    this.isValued = true;
    this.#soon("values");
    if (!end.error && !this.whole?.value) {
      const why = end.cancelled ? "Cancelled." : long ? `Stopped: ${end.limit}.` : "Some forms are large.";
      work.offer(why, "Find the values", () => this.#findValues(true));
    }
    return end;
  }

  #showMoves() {
    const { moves, mover, result, has_values: hasValues } = this.board;
    const words = { wins: "wins", loses: hasValues ? "loses" : "does not win", unknown: "not yet known" };
    byId("verdict").textContent = result ?? `${this.verdict ?? `${mover} to move: not yet known`}.`;
    byId("outcome").textContent = this.outcome && !result ? `Outcome ${this.outcome.words}.` : "";
    const key = Object.keys(SIGNS).map((verdict) => `${SIGNS[verdict]} ${words[verdict]}`).join(" · ");
    byId("key").textContent = moves.length ? `${key}. On the board, winning moves are arrows.` : "";
    refill(byId("moves"), moves.map(({ name }, index) => {
      const verdict = this.verdicts[index] ?? "unknown";
      const attributes = { class: verdict, "data-key": name, "aria-label": `${name}, ${words[verdict]}`, onclick: () => this.play(name) };
      return html("li", {}, html("button", attributes, `${SIGNS[verdict]} ${name.slice(0, 60)}`));
    }));
    this.boards.mark(this.verdicts);
  }

  #showValues() {
    const { components, has_values: hasValues } = this.board;
    const row = (label, stones, worth, key) => {
      const cell = (field) => {
        const value = worth()?.[field];
        if (value?.long) return html("button", { "data-key": key + field, onclick: () => this.#open(key, worth, field) }, value.shown);
        if (value) return value.shown;
        return !hasValues || (field === "weight" && worth()?.value) ? "none" : this.isValued ? "not known" : "…";
      };
      const cells = [label, String(stones || ""), cell("value"), cell("weight"), worth()?.outcome ?? ""];
      return html("tr", { class: key === "Sum" ? "whole" : "" }, cells.map((content) => html("td", {}, content)));
    };
    const rows = components.map(({ label, cells }, index) =>
      row(html("span", { class: `swatch ${tint(index)}` }, label), cells.length, () => this.worths[index], label),
    );
    const stones = components.reduce((count, part) => count + part.cells.length, 0);
    refill(byId("values").tBodies[0], [...rows, row("Sum", stones, () => this.whole, "Sum")]);
  }

  // Fetches the long forms whole. Only those that took a long job need one again.
  async #writeOut() {
    const known = [...this.worths, this.whole].flatMap((worth) => [worth?.value, worth?.weight]);
    if (!known.some((value) => value && value.text === null)) return true;
    const end = await this.#findValues(this.tookLong, this.#work.export, true);
    return !end.dropped && !end.cancelled && !end.error;
  }

  async #open(name, worth, field) {
    const text = (await this.#writeOut()) && worth()?.[field]?.text;
    if (!text) return;
    const rest = text.length > MAX_SHOWN ? `… (${text.length - MAX_SHOWN} more characters; Save has them all)` : "";
    showDialog(`The ${field} of ${name === "Sum" ? "the sum" : name}`, text.slice(0, MAX_SHOWN) + rest, () => save("value.txt", text));
  }

  async #figure(format, isPreview) {
    const arrows = this.board.moves.filter((_, index) => this.verdicts[index] === "wins").map((move) => move.name);
    const figure = byId("figure").value;
    await this.#work.export.run("figure", { ...this.request, long: true, figure, format, arrows }, ({ picture }) => {
      const type = format === "svg" ? "image/svg+xml" : "text/plain";
      const keep = () => save(`${figure}.${format === "svg" ? "svg" : "tex"}`, picture, type);
      if (!isPreview) return keep();
      const src = URL.createObjectURL(new Blob([picture], { type }));
      showDialog(`The ${figure}`, html("img", { src, alt: `The ${figure}`, onload: () => URL.revokeObjectURL(src) }), keep);
    });
  }

  async #exportJson() {
    if (!(await this.#writeOut())) return;
    const { position, mover, components, moves } = this.board;
    const { rules, impartial, reach } = this.request;
    const keys = (worth) => ({
      outcome: worth?.outcome ?? null,
      value: worth?.value?.text ?? null,
      atomic_weight: worth?.weight?.text ?? null,
    });
    const wins = (index) => (this.verdicts[index] ? this.verdicts[index] === "wins" : null);
    const report = {
      position, rules, impartial, reach,
      ...keys({ ...this.whole, outcome: this.whole?.outcome ?? this.outcome?.outcome }),
      components: components.map(({ label, position: part }, index) => ({ label, position: part, ...keys(this.worths[index]) })),
      moves: moves.map(({ name }, index) => ({ player: mover, move: name, wins: wins(index) })),
    };
    save("position.json", `${JSON.stringify(report)}\n`, "application/json");
  }
}
