// Running the tools, and opening their pages in a Chromium that has no network.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const tools = resolve(root, process.env.MAZE_TOOLS ?? "target/debug");

/** An empty folder to work in, with the samples. */
export const folder = mkdtempSync(join(tmpdir(), "mazelog-"));
for (const name of ["logs", "mazes"]) symlinkSync(join(root, name), join(folder, name));

/** @param {string} script @returns {string} What it prints. */
export function sh(script) {
  const env = { ...process.env, PATH: tools + delimiter + process.env.PATH };
  return execFileSync("sh", ["-ec", script], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? sh("command -v chromium").trim(),
  args: ["--disable-quic"],
});

/** Runs in a page, and keeps on each canvas the texts of its last frame that are in sight. */
function recordTexts() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, setTransform } = prototype;
  prototype.setTransform = function (...values) {
    this.canvas.texts = [];
    setTransform.apply(this, values);
  };
  prototype.fillText = function (text, x, y) {
    if (text && x >= 0 && y >= 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight) this.canvas.texts.push(text);
    fillText.call(this, text, x, y);
  };
}

/**
 * Opens a file of the folder. The page's `problems` gather its errors and its requests for anything else.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(name, hash = "", options = {}) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1200, height: 720 }, ...options });
  const page = Object.assign(await context.newPage(), { problems: [] });
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && page.problems.push(message.text()));
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("request", (request) => request.url().startsWith("file:") || page.problems.push(request.url()));
  await page.addInitScript(recordTexts);
  await page.goto(pathToFileURL(join(folder, name)) + hash);
  return page;
}

/** Waits until what has been asked for is painted. @param {import("playwright-core").Page | import("playwright-core").Frame} page */
export async function settle(page) {
  await page.waitForFunction(() => document.getElementById("sentence")?.textContent);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The texts on each canvas. @param {import("playwright-core").Page} page @returns {Promise<string[][]>} */
export async function drawn(page) {
  await settle(page);
  return page.$$eval("canvas", (all) => all.map((canvas) => canvas.texts));
}

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}
