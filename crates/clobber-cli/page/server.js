// Asking the server. An answer is one JSON object a line, and hanging up cancels the work.

import { byId, showError } from "./dom.js";

// One question at a time: a new one drops the one before.
export class Channel {
  #controller = null;

  constructor(route) {
    this.route = route;
  }

  cancel() {
    this.#controller?.abort();
  }

  // Hands each line to `take`. Gives the last: `done`, `limit`, `error` or `cancelled`.
  async ask(request, take) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      const response = await fetch(`api/${this.route}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal,
      });
      if (!response.ok) return { error: await response.text() };
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let [rest, last] = ["", { error: "the work ended without an answer" }];
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        const texts = read.value.split("\n");
        texts[0] = rest + texts[0];
        rest = texts.pop();
        for (const line of texts.map((text) => JSON.parse(text))) {
          signal.throwIfAborted();
          if (line.done || line.limit || line.error) last = line;
          else take(line);
        }
      }
      signal.throwIfAborted();
      return last;
    } catch (error) {
      if (signal.aborted) return { cancelled: true };
      if (error instanceof TypeError) return { error: "the server does not answer. Is clobber serve still running?" };
      throw error;
    }
  }
}

// A channel with a line of progress and one button, which cancels the work or offers more.
export class Work {
  #channel = null;

  constructor(id) {
    [this.status, this.button] = byId(id).children;
  }

  #show(text, label, onclick) {
    this.status.textContent = text;
    Object.assign(this.button, { textContent: label ?? "", hidden: !label, onclick });
  }

  offer(text, label, action) {
    this.#show(text, label, action);
  }

  drop() {
    this.#channel?.cancel();
    this.#channel = null;
    this.#show("");
  }

  // As `Channel.ask`, but gives `dropped` where other work has taken its place.
  async run(route, request, take) {
    this.#channel?.cancel();
    const channel = (this.#channel = new Channel(route));
    const showProgress = (text) => this.#show(text, "Cancel", () => channel.cancel());
    if (request.long) showProgress("Working…");
    const end = await channel.ask(request, (line) =>
      line.progress ? showProgress(`Working: ${line.progress}`) : take(line),
    );
    if (this.#channel !== channel) return { dropped: true };
    this.#show(end.cancelled ? "Cancelled." : end.limit ? `Stopped: ${end.limit}.` : "");
    if (end.error) showError(end.error);
    return end;
  }
}
