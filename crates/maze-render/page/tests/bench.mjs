// How large the page of each log is, how soon it opens and how fast it scrubs.
//
//     MAZE_TOOLS=target/release npm run bench -- /path/to/LOG...

import { statSync } from "node:fs";
import { join } from "node:path";
import { close, folder, open, settle, sh } from "./browser.mjs";

/** Frames a second, while the timeline jumps about. @param {import("playwright-core").Page} page */
function scrub(page) {
  return page.evaluate(async () => {
    const [timeline, frames] = [document.getElementById("timeline"), 60];
    const began = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      timeline.value = Math.round((timeline.max * (((frame * 37) % frames) + 1)) / frames);
      timeline.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
    }
    return Math.round((1000 * frames) / (performance.now() - began));
  });
}

sh(`echo '{"event":"path","nodes":[]}' | maze-replay --export empty.html`);
const fixed = statSync(join(folder, "empty.html")).size;
console.log(`fixed part ${fixed} bytes`);
for (const log of process.argv.slice(2)) {
  const began = performance.now();
  sh(`maze-replay '${log}' --at end --export page.html`);
  const exported = (performance.now() - began) / 1000;
  const page = await open("page.html");
  await settle(page);
  const [opened, events] = await page.evaluate(() => [performance.now() / 1000, document.getElementById("timeline").max]);
  const [bytes, inPlace] = [(statSync(join(folder, "page.html")).size - fixed) / events, await scrub(page)];
  await page.keyboard.press("v");
  await settle(page);
  console.log(`${log}: ${events} events, ${bytes.toFixed(1)} bytes each; exported in ${exported.toFixed(1)} s, opened in ${opened.toFixed(2)} s; ${inPlace} frames a second, ${await scrub(page)} as a tree`, ...page.problems);
  await page.close();
}
await close();
