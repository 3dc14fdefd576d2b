// One piece of the server's work, which may be cancelled and run again.

import { stream } from "./server.js";

/** @import { End, Progress } from "./types.js" */

export class Job {
  /** @type {AbortController | null} */
  #controller = null;
  #changed;
  /** Whether the last run was allowed to take long. */
  isLong = false;
  /** @type {Progress | null} */
  progress = null;
  /** @type {End | null} How the last run ended. */
  end = null;

  /** @param {() => void} changed Is called whenever there is something new to show. */
  constructor(changed) {
    this.#changed = changed;
  }

  get isRunning() {
    return this.#controller !== null;
  }

  cancel() {
    if (!this.#controller) return;
    this.#controller.abort();
    [this.#controller, this.end] = [null, { cancelled: true }];
    this.#changed();
  }

  /**
   * Takes the place of any run in progress.
   * @template {object} Line
   * @param {string} route
   * @param {{ long: boolean } & Record<string, unknown>} request
   * @param {(line: Line) => void} take
   */
  async run(route, request, take) {
    this.#controller?.abort();
    const controller = (this.#controller = new AbortController());
    [this.isLong, this.progress, this.end] = [request.long, null, null];
    this.#changed();
    /** @param {Line | (Progress & { progress: string })} line */
    const sort = (line) => {
      if ("progress" in line) this.progress = line;
      else take(line);
      this.#changed();
    };
    const end = await stream(route, request, sort, controller.signal);
    if (this.#controller === controller) {
      [this.#controller, this.end] = [null, end];
      this.#changed();
    }
    return end;
  }
}
