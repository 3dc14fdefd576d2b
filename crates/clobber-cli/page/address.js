// Keeping the browser's address, its Back button and a reload in step with the state.
//
// Each of the browser's entries holds a bookmark into the one history. The steps themselves are in
// the tab's storage, so that a reload keeps the variations, which a link does not hold.

/** @import { Preferences } from "./explorer.js" */
/** @import { Step } from "./history.js" */
/** @import { TableSource } from "./types.js" */

/**
 * @typedef {{ step: number, table: TableSource | null }} Bookmark It has a table if one is in view.
 * @typedef {{ steps: Step[], preferences: Preferences }} Saved
 * @typedef {{ link: string, bookmark: Bookmark, saved: Saved }} Place
 */

// Browsers refuse to change the address very often.
const DELAY_MS = 250;

/**
 * Storage may be full or forbidden. The page then works as ever, until it is reloaded.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}

export class Address {
  /** @type {string} The key of this visit's steps. */
  #visit = `${Date.now()}-${Math.random()}`;
  /** @type {Place | null} */
  #pending = null;
  #timer = 0;

  constructor() {
    addEventListener("beforeunload", () => this.#flush());
    addEventListener("popstate", () => (this.#pending = null));
  }

  /**
   * Takes up the visit that a reload has interrupted, if its steps were kept.
   * @returns {Saved & { bookmark: Bookmark } | null}
   */
  resume() {
    const { visit, bookmark } = history.state ?? {};
    const saved = JSON.parse(withStorage((storage) => storage.getItem(visit)) ?? "null");
    if (!saved?.steps[bookmark.step]) return null;
    this.#visit = visit;
    return { ...saved, bookmark };
  }

  /** @returns {Bookmark | null} That of the browser's entry, unless it is a new link. */
  bookmark() {
    return history.state?.visit === this.#visit ? history.state.bookmark : null;
  }

  /**
   * @param {Place} place
   * @param {boolean} isNewView Whether Back should return to the place before.
   */
  record(place, isNewView) {
    if (isNewView) {
      this.#flush();
      return this.#write(place, "pushState");
    }
    this.#pending = place;
    clearTimeout(this.#timer);
    // An entry without a bookmark would be read as a new link when Back comes to it.
    if (this.bookmark()) this.#timer = setTimeout(() => this.#flush(), DELAY_MS);
    else this.#flush();
  }

  #flush() {
    if (this.#pending) this.#write(this.#pending, "replaceState");
    this.#pending = null;
  }

  /**
   * @param {Place} place
   * @param {"pushState" | "replaceState"} method
   */
  #write({ link, bookmark, saved }, method) {
    withStorage((storage) => storage.setItem(this.#visit, JSON.stringify(saved)));
    history[method]({ visit: this.#visit, bookmark }, "", link);
  }
}
