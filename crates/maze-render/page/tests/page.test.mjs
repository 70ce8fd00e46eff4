// Exported pages, in a real browser.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { close, drawn, folder, open, settle, sh } from "./browser.mjs";

after(close);

/** @param {string} name @param {object[]} events */
function write(name, events) {
  writeFileSync(join(folder, name), events.map((event) => `${JSON.stringify(event)}\n`).join(""));
}

/** Presses keys one after another. @param {import("playwright-core").Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settle(page);
  }
}

/** @param {import("playwright-core").Page} page @param {string} selector @param {RegExp} pattern */
async function see(page, selector, pattern) {
  await settle(page);
  assert.match(await page.innerText(selector), pattern);
}

/** What the page says, worded as `--print` words it. @param {import("playwright-core").Page} page */
function lines(page) {
  return page.evaluate(() => {
    const frontiers = [...document.querySelectorAll("#frontier table")].map((table, side) => {
      const rows = [...table.rows].slice(1).map((row) => [row.cells[0], ...row.querySelectorAll(".key")].map((cell) => cell.textContent).join(" ").trim());
      return rows.length ? `next${side ? " from the goal" : ""}: ${[...rows, table.nextSibling.textContent].join("  ").trim()}` : "";
    });
    const [progress, sentence, tally] = ["#progress", "#sentence", ".tally"].map((selector) => document.querySelector(selector).textContent);
    return { progress, said: [sentence, tally, ...(/^(explored) /.test(tally) ? frontiers.filter(Boolean) : [])] };
  });
}

const markup = ["</script><img src=x onerror=alert(1)>", "{name} {g 0} $& <!--", "北京\u001b[2J"];
write("markup.jsonl", [
  { event: "search", version: 2, algo: "</title><b>" },
  { event: "explore", node: markup[0], successors: [[markup[1], 1e-3], [markup[2], 4e17, 0.25]] },
  { event: "explore", node: markup[1], successors: [[markup[2], 0.000007]] },
  { event: "path", nodes: [markup[0], markup[1]] },
]);
write("headings.jsonl", [
  { event: "maze", rows: ["S.F"] },
  { event: "push", node: [0, 0, "up"], g: 0 },
  { event: "pop", node: [0, 0, "up"] },
  { event: "push", node: [0, 0, "right"], parent: [0, 0, "up"], g: 0.5 },
  { event: "pop", node: [0, 0, "right"] },
  { event: "push", node: [1, 0, "right"], parent: [0, 0, "right"], g: 1.5 },
]);
sh("maze-run mazes/romania.dot --algo greedy | sed s/greedy/astar/ > wrong.jsonl");

const samples = {
  "a maze": "cat logs/trap-astar.jsonl",
  "a stack": "cat logs/trap-dfs.jsonl",
  "a long queue": "maze-gen --kind open --size 90x90 | maze-run --algo bfs",
  "fractional costs with a weight": "maze-gen --kind caves --size 60x40 --terrain | maze-run --moves 8 --weight 1.5",
  "two sides": "maze-run mazes/swamp.txt --algo bi-astar --moves 8",
  "jump points": "maze-gen --size 60x30 | maze-run --algo jps --moves 8",
  "rounds": "maze-run mazes/romania.dot --algo idastar",
  "greedy": "maze-run mazes/romania.dot --algo greedy",
  "a graph": "cat logs/romania-astar.jsonl",
  "a road map with ties by name": "maze-gen --kind graph --nodes 4000 | maze-run --algo dijkstra --ties name",
  "a puzzle": "cat logs/puzzle-astar.jsonl",
  "a backdrop": "cat headings.jsonl",
  "a wrong order": "cat wrong.jsonl",
  "markup in names, and only successors": "cat markup.jsonl",
};
for (const [name, command] of Object.entries(samples)) {
  test(`the page says what --print does: ${name}`, async () => {
    const last = Number(sh(`${command} > a.jsonl; maze-replay a.jsonl --export a.html; wc -l < a.jsonl`));
    const page = await open("a.html", "#at=0");
    for (const line of new Set([0.2, 0.31, 0.42, 0.53, 0.64, 0.75, 0.86, 0.97, 1].map((share) => Math.max(3, Math.round(share * last))))) {
      await page.evaluate((at) => (location.hash = `at=${at}`), line);
      await settle(page);
      const [{ progress, said }, printed] = [await lines(page), sh(`maze-replay a.jsonl --at ${line}`).split("\n")];
      const tally = printed.findIndex((text) => / · pushed [\d,]+$/.test(text));
      assert.deepEqual(said, [printed[tally - 1], printed[tally], ...printed.filter((text) => /^next\b/.test(text))]);
      assert.ok(printed[0].endsWith(progress), `${printed[0]} against ${progress}`);
      await press(page, "v", "l", "j", "z");
    }
    assert.deepEqual(page.problems, []);
    assert.equal(await page.locator("img, b b").count(), 0);
    await page.close();
  });
}

test("it plays, steps both ways, and its address follows", async () => {
  sh("maze-replay logs/trap-astar.jsonl --speed 2000 --export a.html");
  const page = await open("a.html");
  await page.waitForURL(/#at=321$/);
  await see(page, "#sentence", /^path: 24 steps/);
  await press(page, "Home", "ArrowRight", "ArrowDown", "ArrowRight");
  await see(page, "#sentence", /^pop \(2,4\): f 16 = g 1 \+ h 15 is the least$/);
  await press(page, "ArrowLeft", "ArrowUp", "v");
  await page.waitForURL(/#at=3&view=tree$/);
  await press(page, "g", "1", "0", "0", "Enter");
  await see(page, "#progress", /line 100 of 321/);
  await press(page, "g", "7", "0", "Enter");
  await see(page, "#progress", /line 70 of 321/);
  const bar = await page.locator("#timeline").boundingBox();
  await page.mouse.move(bar.x + 20, bar.y + 15);
  await page.mouse.down();
  await page.mouse.move(bar.x + bar.width / 2, bar.y + 15);
  await page.mouse.up();
  await see(page, "#progress", /line 16\d of/);
  await page.getByRole("button", { name: "Go to the end" }).click();
  await press(page, "r");
  await page.waitForURL(/#at=0&/);
  assert.deepEqual(page.problems, []);
});

test("a tap on a phone shows a node's route and events", async () => {
  write("row.jsonl", [{ event: "maze", rows: ["S...F"] }]);
  sh("maze-run row.jsonl | maze-replay --at end --export a.html");
  const page = await open("a.html", "", { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 });
  await settle(page);
  await page.locator("canvas").tap();
  await see(page, "#inspector", /\(2,0\)[^]*route of 2 steps[^]*\(1,0\) ← \(0,0\)/);
  await page.getByRole("button", { name: "· push" }).tap();
  await see(page, "#sentence", /^push \(2,0\)/);
  const sizes = await page.evaluate(() => [document.documentElement.scrollWidth, document.querySelector("canvas").width]);
  assert.deepEqual([sizes, page.problems], [[360, 1080], []]);
});

test("an audit's page opens at its fault, and a comparison's where the logs part", async () => {
  sh("maze-check wrong.jsonl --export a.html || test $? = 1");
  let page = await open("a.html");
  await see(page, "#fault", /^pop-out-of-order: [^]*expected: Rimnicu Vilcea/);
  await press(page, "!");
  await see(page, "#fault", /^not-optimal: the path costs 450/);
  await see(page, "#legend", /better path/);
  assert.deepEqual(page.problems, []);

  const report = sh("maze-diff logs/swamp-bfs.jsonl logs/swamp-astar.jsonl --export a.html || test $? = 1");
  page = await open("a.html");
  await page.waitForURL(/#at=9$/);
  await page.reload();
  await see(page, "#fault", /^they part here: /);
  assert.ok(report.includes(`: ${await page.innerText("#sentence")}\n`));
  await press(page, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown");
  const [first, second] = (await page.locator(".tally").allInnerTexts()).map((tally) => tally.split(" · ")[0]);
  assert.equal(first, second);
  await press(page, "o");
  await see(page, "#legend", /only A/);
  assert.deepEqual(page.problems, []);
});

test("on a backdrop, a route and a path show the numbers of their own states", async () => {
  const [start, east, west, goal] = [[0, 0, "E"], [1, 0, "E"], [1, 0, "W"], [2, 0, "E"]];
  write("states.jsonl", [
    { event: "maze", rows: ["S.F"] },
    { event: "explore", node: start, successors: [[east, 1.25], [west, 1.75]] },
    { event: "explore", node: east, successors: [[goal, 1]] },
    { event: "explore", node: west, successors: [] },
    { event: "explore", node: goal, successors: [] },
    { event: "path", nodes: [start, east, goal] },
  ]);
  sh("maze-replay states.jsonl --export a.html");
  for (const [at, cost] of [["4", "g 1.75"], ["5", "g 1.25"], ["end", "g 1.25"]]) {
    const [texts] = await drawn(await open("a.html", `#at=${at}`));
    assert.deepEqual(texts.filter((text) => text.startsWith("g 1")), [cost], `at ${at}`);
  }
});

test("two logs keep their keys, every cost and both queues, and greedy has no g + h", async () => {
  sh("maze-run mazes/romania.dot --algo greedy > g.jsonl; maze-replay g.jsonl logs/romania-astar.jsonl --export a.html");
  const page = await open("a.html", "#at=13");
  const [greedy, astar] = await drawn(page);
  for (const key of ["h=176", "h=193", "h=329", "h=374", "h=380"]) assert.ok(greedy.includes(key), key);
  for (const key of ["f=413", "f=415", "f=447", "f=449", "f=671"]) assert.ok(astar.includes(key), key);
  assert.equal(astar.filter((text) => /^\d+$/.test(text)).length, 23);
  await see(page, "#frontier", /^greedy[^]*next\s+h\s+g\s+Fagaras\s+176\s+239\s[^]*astar[^]*Rimnicu Vilcea\s+413\s+220\s+193/);
});

test("a small puzzle keeps its boards readable, and the one being expanded in sight", async () => {
  sh("maze-replay logs/puzzle-astar.jsonl --paused --export a.html");
  const page = await open("a.html", "", { viewport: { width: 360, height: 640 } });
  await settle(page);
  await press(page, "ArrowDown");
  for (let order = 1; order <= 6; order++) {
    await press(page, "ArrowDown", "ArrowLeft");
    assert.ok((await drawn(page))[0].includes(`#${order}`), `#${order}`);
    await press(page, "ArrowRight");
  }
});

test("the page of a bare path names its log, shows the costs and the goal, and has no empty panel", async () => {
  write("bare.jsonl", [
    { event: "search", algo: "dijkstra" },
    { event: "maze", rows: ["S9F", "..."] },
    { event: "path", nodes: [[0, 0], [1, 0], [2, 0]] },
  ]);
  sh('maze-check "$PWD/bare.jsonl" --export a.html || test $? = 1');
  const page = await open("a.html");
  const [texts] = await drawn(page);
  assert.deepEqual(texts.filter((text) => !/^\d$/.test(text)), ["×9", "F", "S", "!"]);
  await see(page, "h1", /^dijkstra\s*bare\.jsonl/);
  await see(page, ".tally", /^cost 10 · 2 steps$/);
  assert.ok(await page.locator("#panel").isHidden());
});

test("it works in a sandboxed frame, in the system's theme, and every control has a name", async () => {
  const html = sh("maze-replay logs/romania-astar.jsonl --at 20 --export a.html; cat a.html");
  const escaped = html.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFileSync(join(folder, "host.html"), `<iframe sandbox="allow-scripts" width=800 height=500 srcdoc="${escaped}"></iframe>`);
  for (const [colorScheme, ground] of [["dark", "rgb(23, 27, 35)"], ["light", "rgb(255, 255, 255)"]]) {
    const page = await open("host.html", "", { colorScheme });
    const frame = page.frames()[1];
    await settle(frame);
    await frame.getByRole("button", { name: "Next event" }).click();
    await see(frame, "#sentence", /^pop Pitesti/);
    assert.equal(await frame.evaluate(() => getComputedStyle(document.body).backgroundColor), ground);
    const unnamed = await frame.$$eval("button, input, canvas", (all) => all.filter((one) => one.checkVisibility() && !(one.ariaLabel || one.textContent)).length);
    assert.deepEqual([unnamed, page.problems], [0, []]);
  }
});

test("the controls are in sight on small screens", async () => {
  sh("maze-replay wrong.jsonl logs/romania-bfs.jsonl logs/trap-dfs.jsonl --at 15 --export a.html");
  for (const [width, height] of [[360, 640], [740, 340], [700, 500]]) {
    const page = await open("a.html", "", { viewport: { width, height } });
    await settle(page);
    await press(page, "!");
    for (const selector of ["#play", "#fault", "#tree"]) {
      const box = await page.locator(selector).boundingBox();
      assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${selector} at ${width}x${height}`);
    }
  }
});

test("a page is at most 60 kB and 15 bytes an event", () => {
  const size = (command) => {
    const events = Number(sh(`${command} > a.jsonl; maze-replay a.jsonl --export a.html; wc -l < a.jsonl`));
    return [statSync(join(folder, "a.html")).size, events];
  };
  const [fixed] = size(`echo '{"event":"path","nodes":[]}'`);
  assert.ok(fixed <= 60000, `${fixed} bytes`);
  for (const command of ["maze-gen --size 300x300 --terrain | maze-run --moves 8", "maze-gen --kind graph --nodes 20000 | maze-run --algo dijkstra"]) {
    const [bytes, events] = size(command);
    assert.ok(bytes - fixed <= 15 * events, `${bytes} bytes for ${events} events`);
  }
});
