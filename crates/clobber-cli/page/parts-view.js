// The components, what each is worth, and why the outcome follows.

import { byId, changes, counted, html, refill, save, showDialog, tint } from "./dom.js";
import { JobView } from "./job-view.js";

/** @import { Explorer } from "./explorer.js" */
/** @import { Exporter } from "./export.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Worth } from "./types.js" */

// A value of more characters may not fit its column, and so opens at a click.
const MAX_PLAIN = 10;

const NO_VALUES = "These rules have no values: values are for two players, where the last move wins.";

const NAMES = { value: "value", weight: "atomic weight" };

/**
 * What else there is to say of a game. Bounds matter where its value cannot be taken in.
 * @param {Worth} worth
 * @param {number} stones
 */
function details({ value, mean, temperature, inequalities = [] }, stones) {
  const bounds = !value || value.long ? inequalities : [];
  const heat = mean && temperature && `mean ${mean.shown}, temperature ${temperature.shown}`;
  return [stones > 0 && counted(stones, "stone"), heat, ...bounds].filter(Boolean).join(" · ");
}

/** @param {Findings} findings */
function reasonOf({ reason, outcomeWords, jobs }) {
  if (reason) return reason;
  if (outcomeWords) return [`An exhaustive search of the moves gives the outcome ${outcomeWords}.`];
  return [jobs.values.end && jobs.moves.end ? "The outcome is not yet known." : "…"];
}

/**
 * @param {Explorer} explorer
 * @param {Exporter} exporter
 */
export function partsView(explorer, exporter) {
  const [progress, hasNews] = [new JobView("values-job"), changes()];

  /**
   * @param {string} title
   * @param {Worth} worth
   * @param {"value" | "weight"} key
   */
  async function open(title, worth, key) {
    if (!worth[key]?.text) await exporter.writeOut();
    const { text, shown, start } = worth[key] ?? {};
    if (!text || !shown) return;
    const rest = start?.is_cut ? `… (Save has all ${text.length} characters)` : "";
    showDialog(title, (start?.shown ?? shown) + rest, () => save("value.txt", text));
  }

  /**
   * @param {Node | string} label
   * @param {string} name
   * @param {Worth} worth
   * @param {number} stones
   */
  function rows(label, name, worth, stones) {
    const isPending = !explorer.findings.jobs.values.end;
    const cell = (/** @type {"value" | "weight"} */ key) => {
      const value = worth[key];
      if (!value)
        return html(
          "span",
          { class: "soft" },
          key === "weight" && worth.value ? "none" : isPending ? "…" : "not known",
        );
      if (value.shown.length <= MAX_PLAIN) return value.shown;
      const click = () => open(`The ${NAMES[key]} of ${name}`, worth, key);
      return html(
        "button",
        { class: value.long ? "long" : "", "data-key": name + key, title: value.shown, click },
        value.shown,
      );
    };
    const more = details(worth, stones);
    return html(
      "tbody",
      {},
      html(
        "tr",
        {},
        html("th", { scope: "row", rowspan: 2 }, label),
        html("td", { class: "value" }, cell("value")),
        html("td", { class: "value weight" }, cell("weight")),
        html("td", { class: "outcome" }, worth.outcome),
      ),
      html("tr", {}, html("td", { class: "details", colspan: 3 }, html("div", {}, more))),
    );
  }

  return () => {
    const {
      state: { board },
      findings,
      hasHints,
    } = explorer;
    const isShown = hasHints && board.has_values;
    byId("parts-known").hidden = !isShown;
    if (!isShown) return progress.rest(hasHints ? NO_VALUES : "Hints are off.");
    const { values: job } = findings.jobs;
    const isWhole = [findings.whole, ...findings.parts].every((worth) => worth.value);
    const offer = isWhole
      ? null
      : { label: "Find the values", run: () => findings.run("values", { long: true }) };
    const valued = findings.parts.filter((worth) => worth.value).length;
    const found = findings.version
      ? `${valued} of ${counted(findings.parts.length, "component")} valued.`
      : "";
    progress.show(job, { doing: "Valuing", found, offer });
    if (!hasNews(findings, findings.version, job.end, findings.jobs.moves.end)) return;
    // A lone component is the whole.
    const parts = board.components.map(({ label, cells }, index) =>
      rows(
        html("span", { class: `swatch ${tint(index)}` }, label),
        label,
        board.components.length === 1 ? findings.whole : findings.parts[index],
        cells.length,
      ),
    );
    const stones = board.components.reduce((count, part) => count + part.cells.length, 0);
    const whole = parts.length !== 1 && rows("Sum", "the sum", findings.whole, stones);
    refill(byId("values"), [byId("values-head"), ...parts, whole]);
    byId("reason").replaceChildren(...reasonOf(findings).map((step) => html("li", {}, step)));
  };
}
