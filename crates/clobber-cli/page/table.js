// A table of solved positions. It is solved by the server, or read from a file.

import { Job } from "./job.js";
import { ask, Refusal, settingRequest } from "./server.js";

/** @import { Choices, Entry, Range, Setting, TableSource, Words } from "./types.js" */

const MAX_FILE_BYTES = 64 << 20;

// So many entries are shown at a time. A table of no more may be a grid.
export const PAGE = 1024;

// The server words so many entries at a time, and needs only the start of a long text.
const BATCH = 64;
const MAX_TEXT = 64;

/**
 * The text of a file, in the encoding that its byte order mark names.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal("it cannot be read"));
    reader.readAsText(file);
  });
}

/**
 * @param {string} text
 * @returns {Record<string, unknown> & { entries: Entry[] }}
 */
function parse(text) {
  const advice = "The page opens what clobber table --format json writes";
  let table;
  try {
    table = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`it is not JSON (${/** @type {Error} */ (error).message}). ${advice}`);
  }
  if (table?.format !== "clobber-table" || !Array.isArray(table.entries)) {
    throw new Refusal(`it lacks "format": "clobber-table", or its entries. ${advice}`);
  }
  if (table.version !== 1)
    throw new Refusal(`the page reads tables of version 1, and not ${JSON.stringify(table.version)}`);
  for (const [key, type] of Object.entries({ rules: "string", reach: "string", impartial: "boolean" })) {
    if (typeof table[key] !== type || table[key] === "")
      throw new Refusal(`its "${key}" is missing, or is no ${type}`);
  }
  const faulty = table.entries.findIndex((/** @type {Entry} */ entry) => typeof entry?.position !== "string");
  if (faulty >= 0) throw new Refusal(`entry ${faulty + 1} has no position`);
  return table;
}

/** @param {Record<string, unknown>} object */
const withoutNulls = (object) =>
  Object.fromEntries(Object.entries(object).filter(([key, value]) => value !== null || key === "outcome"));

export class Table {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<Entry, Words>} Those of the entries that are shown. */
  words = new Map();
  /** @type {string | null} */
  fileName = null;
  /** Counts the changes to the entries, so that a view can tell when there is news. */
  version = 0;

  /**
   * @param {TableSource} source
   * @param {Setting} setting
   * @param {Record<string, unknown>} head The document's keys.
   * @param {() => void} changed
   */
  constructor(source, setting, head, changed) {
    this.source = source;
    this.setting = setting;
    this.head = head;
    this.job = new Job(changed);
  }

  /**
   * A table of boards with no entries yet, if the server accepts its size and its rules.
   * @param {Range} range
   * @param {() => void} changed
   */
  static async ofRange(range, changed) {
    const { setting, size, detail } = range;
    const head = await ask("table", { ...settingRequest(setting), size, detail, head: true }, "table");
    return new Table(range, setting, withoutNulls(head), changed);
  }

  /**
   * @param {File} file
   * @param {Choices} choices
   * @param {() => void} changed
   */
  static async ofFile(file, choices, changed) {
    try {
      if (file.size > MAX_FILE_BYTES) throw new Refusal("it is larger than 64 MiB");
      const text = await textOf(file);
      const head = parse(text);
      // A table has no key for margins: its entries tell.
      const hasMargin = head.entries.some(({ x_first: turn }) => Number.isInteger(Object(turn).margin));
      /** @type {Record<string, unknown>} */
      const flags = { margin: hasMargin, ...head };
      const setting = {
        rules: String(head.rules).toLowerCase(),
        switches: choices.switches.map(({ name }) => name).filter((name) => flags[name] === true),
        reach: String(head.reach).toLowerCase(),
        layout: String(head.layout ?? choices.layouts[0].name).toLowerCase(),
        // As a number, a large seed would be rounded.
        seed: /"seed"\s*:\s*(\d+)/.exec(text)?.[1] ?? "0",
      };
      const table = new Table({ file: `${Date.now()}-${Math.random()}` }, setting, head, changed);
      [table.entries, table.fileName] = [head.entries, file.name];
      await table.showMore();
      return table;
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`${file.name}: ${error.message}`) : error;
    }
  }

  /** Has the server put the next page of a file's entries into words. */
  async showMore() {
    const [start, found] = [this.words.size, /** @type {Words[]} */ ([])];
    const numbered = this.entries.slice(start, start + PAGE).map((entry, at) => {
      const cut = Object.entries(entry).map(([key, value]) => [
        key,
        typeof value === "string" ? value.slice(0, MAX_TEXT) : value,
      ]);
      return [start + at + 1, Object.fromEntries(cut)];
    });
    do {
      const entries = numbered.slice(found.length, found.length + BATCH);
      found.push(...(await ask("entries", { ...settingRequest(this.setting), entries }, "entries")));
    } while (found.length < numbered.length);
    found.forEach((words, at) => this.words.set(this.entries[start + at], words));
    this.version += 1;
  }

  /** Solves a range of boards. An entry that an earlier run has finished stays. */
  solve() {
    if (!("size" in this.source)) return;
    const { setting, size, detail } = this.source;
    /** @param {{ entry?: Entry, words: Words }} line */
    const take = ({ entry, words }) => {
      const old = this.entries.find(
        ({ rows, columns }) => rows === entry?.rows && columns === entry?.columns,
      );
      if (!entry || (old && !old.error)) return;
      this.entries = [...this.entries.filter((other) => other !== old), entry];
      this.words.set(entry, words);
      this.version += 1;
    };
    this.job.run("table", { ...settingRequest(setting), size, detail, long: true }, take);
  }

  /** A solved range, as `clobber table` writes it. */
  toJson() {
    const bySize = (/** @type {Entry} */ a, /** @type {Entry} */ b) =>
      Number(a.rows) - Number(b.rows) || Number(a.columns) - Number(b.columns);
    return `${JSON.stringify({ ...this.head, entries: this.entries.toSorted(bySize).map(withoutNulls) })}\n`;
  }
}
