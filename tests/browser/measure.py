"""Times the explorer's answer to a click, and weighs the server over many edits. Linux only.

python tests/browser/measure.py target/release/clobber
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from explorer import QUIET, button
from playwright.sync_api import Page, sync_playwright

# Recolours each square in turn, and waits until every value, verdict and weight is on the page.
# No position comes twice, so the page remembers none.
CLICKS = """async () => {
  const times = [];
  for (let at = 0; at < 23; at += 1) {
    const cell = document.querySelectorAll(".cell")[at % 12];
    const other = cell.querySelector(".piece.x") ? "o" : "x";
    document.querySelector(`#tools [value=${other}]`).click();
    await new Promise((resolve) => setTimeout(resolve, 100));
    const start = performance.now();
    const done = new Promise((resolve) => {
      const check = () => document.body.dataset.analysed === "true" && resolve();
      new MutationObserver(check).observe(document.body, { attributes: true });
    });
    cell.dispatchEvent(new Event("click", { bubbles: true }));
    await done;
    times.push(performance.now() - start);
  }
  return times;
}"""


def time_clicks(page: Page, label: str) -> None:
    page.wait_for_selector("[data-analysed=true]")
    times: list[float] = page.evaluate(CLICKS)
    print(f"{label}: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")


def mebibytes(process: int) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) >> 10


def main() -> None:
    command = [sys.argv[1], "serve", "--port=0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, sync_playwright() as tools:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            browser = tools.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            small, large = browser.new_page(), browser.new_page()
            small.goto(f"{url}#position=3x4")
            time_clicks(small, "alone")
            large.goto(f"{url}#position=8x8")
            button(large, "Solve").click()
            large.wait_for_selector("[data-analysed=true]")
            small.goto("about:blank")
            small.goto(f"{url}#position=3x4")
            time_clicks(small, "beside a long solve")
            for _ in range(3):
                large.locator(".cell").first.focus()
                for key in "xo" * 100:
                    large.keyboard.press(key, delay=10)
                large.wait_for_selector("[data-analysed=true]", timeout=0)
                running = large.request.get(f"{url}api/status").json()["running"]
                print(f"after 200 edits: {running} jobs, {mebibytes(server.pid)} MiB")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
