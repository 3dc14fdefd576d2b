// A solved table as a grid of outcomes. It is solved here, or opened from a file.

import { byId, html, refill, save, showError } from "./dom.js";
import { Work } from "./server.js";

// Entries that are no grid of sizes are listed so many at a time.
const PAGE = 400;

const MAX_FILE_BYTES = 64 << 20;

export class TableView {
  #work = new Work("table-work");
  #table = null;

  // `open` takes a table and one of its entries.
  constructor(open) {
    this.open = open;
    byId("export-table").onclick = () => save("table.json", `${JSON.stringify(this.#table)}\n`, "application/json");
    byId("table-file").onchange = ({ target }) => this.#read(target.files[0]);
  }

  drop() {
    this.#work.drop();
  }

  async solve(request, size) {
    const subject = JSON.stringify([{ ...request, position: "", moves: [], first: "" }, size]);
    if (subject === this.solved) return this.#show(size);
    const end = await this.#work.run("table", { ...request, size, long: true }, ({ table, entry }) => {
      const filled = (object) => Object.fromEntries(Object.entries(object).filter(([key, value]) => value !== null || key === "outcome"));
      if (table) [this.#table, this.solved] = [filled(table), null];
      if (entry) this.#table.entries.push(filled(entry));
      this.#table.entries.sort((a, b) => a.rows - b.rows || a.columns - b.columns);
      this.#show(size);
    });
    if (end.done) this.solved = subject;
  }

  async #read(file) {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) return showError(`${file.name} is larger than 64 MiB`);
    const table = await file.text().then(JSON.parse).catch(() => null);
    const isTable = table?.format === "clobber-table" && table.version === 1 && Array.isArray(table.entries);
    if (!isTable || !table.entries.every((entry) => typeof entry?.position === "string")) {
      return showError(`${file.name} is no JSON table of version 1, as clobber table writes`);
    }
    showError(null);
    this.drop();
    [this.#table, this.solved] = [table, null];
    this.#show();
  }

  #button(entry, name) {
    const result = String(entry?.outcome ?? entry?.x_first?.score ?? "?");
    const detail = entry?.value ?? (entry?.nim_value === undefined || entry.nim_value === null ? null : `*${entry.nim_value}`);
    const attributes = {
      class: /^[LRNP]$/.test(result) ? result : "",
      "data-key": name,
      "aria-label": `${name}: ${result}`,
      title: entry?.error,
      onclick: () => this.open(this.#table, entry ?? { position: name }),
    };
    return html("button", attributes, result, detail === null ? null : html("small", {}, String(detail).slice(0, 60)));
  }

  #show(size, listed = PAGE) {
    const { entries, rules, family } = this.#table;
    const bySize = new Map(entries.map((entry) => [`${entry.rows}x${entry.columns}`, entry]));
    const isSize = ({ rows, columns }) => [rows, columns].every((side) => Number.isInteger(side) && side > 0);
    const [rows, columns] = ["rows", "columns"].map((key, axis) =>
      size ? Array.from({ length: size[axis] }, (_, at) => at + 1) : [...new Set(entries.map((entry) => entry[key]))].sort((a, b) => a - b),
    );
    byId("export-table").disabled = false;
    const title = html("h2", {}, `${family ?? "Boards"}: ${rules}${this.#table.impartial ? ", impartial" : ""}`);
    if (!family && bySize.size === entries.length && entries.every(isSize) && rows.length * columns.length <= 10_000) {
      const head = html("tr", {}, html("th", {}, "rows \\ columns"), columns.map((count) => html("th", { scope: "col" }, String(count))));
      const cell = (name) => html("td", {}, this.#button(bySize.get(name), name));
      const line = (count) => html("tr", {}, html("th", { scope: "row" }, String(count)), columns.map((width) => cell(`${count}x${width}`)));
      return refill(byId("table"), [title, html("table", {}, head, rows.map(line))]);
    }
    const items = entries.slice(0, listed).map((entry) => {
      const name = String(entry.input ?? entry.position).slice(0, 60);
      const button = this.#button(entry, name);
      button.append(html("small", {}, name));
      return html("li", {}, button);
    });
    const more = html("button", { "data-key": "more", onclick: () => this.#show(size, listed + PAGE) }, `More (${entries.length - listed} left)`);
    refill(byId("table"), [title, html("ul", { class: "chips" }, items), ...(listed < entries.length ? [more] : [])]);
  }
}
