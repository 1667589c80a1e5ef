// A static host, a browser, and the desktop program to compare with.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, normalize, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const BUILD = resolve(process.env.GRAZE_BUILD ?? "build");
export const SITE = join(BUILD, "site");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

const scratch = mkdtempSync(join(tmpdir(), "graze-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function folder(files = {}) {
  const made = mkdtempSync(join(scratch, "f"));
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(made, path)), { recursive: true });
    writeFileSync(join(made, path), data);
  }
  return made;
}

export function desktop(args, { cwd, data = folder() } = {}) {
  const env = { ...process.env, XDG_DATA_HOME: data };
  return spawnSync(join(BUILD, "graze"), args.map(String), { cwd, env, encoding: "utf8" });
}

/** The plainest of hosts: no special header, and not even the type of a .wasm file. */
export async function serve(root) {
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://host").pathname));
    const file = join(root, path.endsWith("/") ? `${path}index.html` : path);
    try {
      const bytes = readFileSync(file);
      const type = TYPES[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found(),
    args: ["--disable-quic", "--autoplay-policy=document-user-activation-required"],
  });
}

/** A page of a visitor who has never been here, and what it writes to the console. */
export async function visit(test, browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 700 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  test.after(() => context.close());
  const page = await context.newPage();
  const lines = [];
  page.on("console", (message) => lines.push(message.text().replace(/^%s /, "")));
  page.on("pageerror", (error) => lines.push(`page error: ${error}`));
  /** Waits for a line, and takes it and all before it. */
  async function printed(pattern) {
    const isIt = (line) => (pattern.test ? pattern.test(line) : line === pattern);
    await until(
      () => lines.some(isIt),
      () => `${pattern} among:\n${lines.join("\n")}`,
    );
    return lines.splice(0, lines.findIndex(isIt) + 1).at(-1);
  }
  return { page, context, lines, printed };
}

export async function until(isTrue, what = () => `${isTrue}`) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isTrue()); await sleep(25))
    if (Date.now() > deadline) throw new Error(`waited in vain for ${await what()}`);
}

/** The colour that the screen shows there, as "rrggbb". */
export async function colorAt(page, x, y) {
  const input = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
  return execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input }).toString("hex");
}

export function showsColor(page, x, y, color) {
  return until(
    async () => (await colorAt(page, x, y)) === color,
    async () => `${color} at ${x}, ${y}, which is ${await colorAt(page, x, y)}`,
  );
}

/** Runs a command line to its end in the playground's frame. The page is any of the site's. */
export function command(page, args, files = {}) {
  const entries = Object.entries(files).map(([path, data]) => [path, [...Buffer.from(data)]]);
  return page.evaluate(
    async ([args, entries]) => {
      const wasm = await (await fetch("graze.wasm")).arrayBuffer();
      const files = new Map(entries.map(([path, bytes]) => [path, new Uint8Array(bytes)]));
      const frame = Object.assign(document.createElement("iframe"), { src: "frame.html" });
      frame.sandbox = "allow-scripts";
      document.body.prepend(frame);
      const result = { stdout: "", stderr: "" };
      return new Promise((done) => {
        window.onmessage = ({ data, source }) => {
          const start = { kind: "start", name: "game", wasm, args, files, saves: new Map() };
          if (data.kind === "ready") source.postMessage(start, "*");
          for (const [stream, line] of data.lines ?? []) result[stream] += `${line}\n`;
          if (data.kind !== "end") return;
          frame.remove();
          done({ ...result, status: data.status });
        };
      });
    },
    [args.map(String), entries],
  );
}
