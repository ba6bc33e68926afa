// Times the one-file page beside the program: node tests/browser/one-file/speed.js LOG...
// The page's time runs from choosing the file until its result is on screen. It is chosen three seconds after the page opens,
// about as soon as a person could. Ruling is the part of that between the file's being read and the result's being drawn.
// Each figure is the least of five.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { program, project } from "../support.js";
import { BROWSERS, pageFile, visit } from "./support.js";

async function least(prepare, work) {
  const times = [];
  for (let run = 0; run < 5; run++) {
    const prepared = await prepare();
    times.push(await work(prepared));
  }
  return Math.round(Math.min(...times));
}

function byProgram(log) {
  const began = performance.now();
  execFileSync(program, ["audit", log], {
    env: { DICEWARDEN_CONFIG: project("target/no-config") },
    maxBuffer: 2 ** 30,
  });
  return performance.now() - began;
}

/** Notes in the page when an element first shows, since asking from outside would add its own delay. */
function watch() {
  window.times = {};
  addEventListener("change", () => Object.assign(window.times, { chosen: performance.now() }), true);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.route === "order") window.times.ordered = performance.now();
    if (message.body?.startsWith?.('{"sheet"')) window.times.answered = performance.now();
    post.call(this, message);
  };
  new MutationObserver(() => {
    if (document.querySelector("#start:not([hidden])")) window.times.ready ??= performance.now();
    if (document.querySelector("#cards .card")) window.times.ruled ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

console.log(`${basename(pageFile)}: ${(statSync(pageFile).size / 1e6).toFixed(2)} MB`);
for (const browser of Object.keys(BROWSERS)) {
  const run = await visit(browser, { before: watch });
  const reopen = async () => {
    await run.page.close();
    run.page = await run.window();
    return run.page;
  };
  console.log(`${browser} is ready in ${await least(reopen, (page) => page.evaluate(() => window.times.ready))} ms`);
  for (const log of process.argv.slice(2)) {
    const native = await least(() => log, byProgram);
    let ruling = Infinity;
    const inPage = await least(reopen, async (page) => {
      await page.waitForTimeout(3000);
      await page.locator("#file").setInputFiles(log);
      await page.locator("#cards .card").first().waitFor();
      const times = await page.evaluate(() => window.times);
      ruling = Math.min(ruling, Math.round(times.answered - times.ordered));
      return times.ruled - times.chosen;
    });
    const beside = (time) => `${time} ms, ${(time / native).toFixed(1)} times`;
    console.log(`  ${basename(log)}: the program ${native} ms; ruling ${beside(ruling)}; in all ${beside(inPage)}`);
  }
  await run.end();
}
