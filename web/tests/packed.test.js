import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { desktop, folder, launch, serve, showsColor, until, visit } from "./support.js";

const GAME = `local graze = require "graze"
local input, draw = graze.input, graze.draw
local scene = { title = "Probe", id = "probe", width = 400, height = 200 }
function scene.load(state)
  state.runs = (graze.storage.read("runs") or 0) + 1
  graze.storage.write("runs", state.runs)
  graze.audio.music("tune.wav")
  print("run " .. state.runs)
end
function scene.update(state)
  for _, key in ipairs { "d", "space", "pad_a" } do
    if input.pressed(key) then print("pressed " .. key) end
  end
  if #input.gamepads() > 0 and not state.pad then state.pad = true print("a gamepad") end
  if input.released("pad_a") then print("released pad_a") end
  if input.pressed("mouse1") then print(("click %.0f %.0f"):format(input.pointer())) end
  if #input.touches() == 2 and not state.two then state.two = true print("two fingers") end
  if input.axis("pad_leftx") < -0.99 and not state.left then state.left = true print("left") end
  if input.pressed("q") then graze.quit() end
end
function scene.draw()
  draw.clear("#204060")
  draw.rect(300, 100, 100, 100, "#ff8000")
end
return scene`;

let browser, game, web, url;

function pack(source, output) {
  const result = desktop(["pack", source, "--target", "web", "-o", output]);
  assert.equal(result.status, 0, result.stderr);
  return output;
}

before(async () => {
  const tune = readFileSync("tests/fixtures/samples/tune.wav");
  game = join(folder({ "probe/main.lua": GAME, "probe/tune.wav": tune }), "probe");
  web = pack(game, join(folder(), "web"));
  [browser, url] = await Promise.all([launch(), serve(web)]);
});
after(() => browser.close());

async function play(t, options) {
  const visitor = await visit(t, browser, { viewport: { width: 800, height: 400 }, ...options });
  if (options?.init) await visitor.page.addInitScript(options.init);
  await visitor.page.goto(url);
  await visitor.printed("run 1");
  return visitor;
}

test("is at most 2 MB gzipped besides the game, and carries its licences", () => {
  const sizes = readdirSync(web)
    .filter((name) => name !== "game.zip")
    .map((name) => gzipSync(readFileSync(join(web, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 2e6, `${sizes}`);
  const licences = readFileSync(join(web, "LICENSES.txt"), "utf8");
  for (const holder of ["PUC-Rio", "Sam Lantinga", "FreeType", "Emscripten", "Jake Archibald"])
    assert.ok(licences.includes(holder), holder);
});

test("packs into a zip with index.html at its top, and over what it packed before", () => {
  const zip = pack(game, pack(game, join(folder(), "Probe.ZIP")));
  const files = unzipSync(readFileSync(zip));
  assert.deepEqual(Object.keys(files).sort(), readdirSync(pack(game, web)).sort());
  assert.deepEqual(Buffer.from(files["graze.wasm"]), readFileSync(join(web, "graze.wasm")));
});

test("writes over nothing else, and leaves its own output out of the next pack", () => {
  const taken = folder({ "index.html": "mine", "notes.zip": "mine" });
  for (const output of [taken, join(taken, "notes.zip")]) {
    assert.equal(desktop(["pack", game, "--target", "web", "-o", output]).status, 1);
    assert.deepEqual(readdirSync(taken), ["index.html", "notes.zip"]);
  }
  assert.equal(readFileSync(join(taken, "index.html"), "utf8"), "mine");
  const own = folder({ "main.lua": GAME });
  const size = () => statSync(join(pack(own, join(own, "web")), "game.zip")).size;
  const first = size();
  pack(own, join(own, "web.zip"));
  assert.equal(size(), first);
});

test("shows a name as text, never as markup", async (t) => {
  const name = `<img src=x onerror=alert(1)> "50%" & {{bytes}}`;
  const source = join(folder({ [`${name}/main.lua`]: "return { draw = function() end }" }), name);
  const { page } = await visit(t, browser);
  await page.goto(await serve(pack(source, join(folder(), "web"))));
  assert.equal(await page.locator("#name").textContent(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("takes keys and the mouse, and follows the window's size", async (t) => {
  const { page, printed } = await play(t);
  await showsColor(page, 700, 300, "ff8000");
  await page.keyboard.press("d");
  await printed("pressed d");
  await page.mouse.click(200, 100);
  await printed("click 100 50");
  // The scene now fills the middle half, with black above and below.
  await page.setViewportSize({ width: 400, height: 400 });
  await showsColor(page, 350, 250, "ff8000");
  await showsColor(page, 350, 350, "000000");
  await page.mouse.click(40, 130);
  await printed("click 40 30");
});

test("draws every pixel of a phone's screen, and takes several fingers", async (t) => {
  const phone = { deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const { page, context, printed } = await play(t, phone);
  await showsColor(page, 700, 300, "ff8000");
  assert.equal(await page.locator("canvas").getAttribute("width"), "1600");
  await page.touchscreen.tap(600, 200);
  await printed("click 300 100");
  const session = await context.newCDPSession(page);
  const touchPoints = [100, 700].map((x, id) => ({ x, y: 300, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await printed("two fingers");
});

test("reads a gamepad", async (t) => {
  function init() {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0 };
    window.pad = { ...pad, buttons, axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [Object.assign(window.pad, { timestamp: performance.now() })];
  }
  const { page, printed } = await play(t, { init });
  await showsColor(page, 700, 300, "ff8000");
  await printed("a gamepad");
  await page.evaluate(() => Object.assign(window.pad.buttons[0], { pressed: true, value: 1 }));
  await printed("pressed pad_a");
  // SDL takes the first reading of a stick for its place at rest.
  await page.evaluate(() => window.pad.axes.fill(-0.02, 0, 1));
  await page.evaluate(() => Object.assign(window.pad.buttons[0], { pressed: false, value: 0 }));
  await printed("released pad_a");
  await page.evaluate(() => window.pad.axes.fill(-1, 0, 1));
  await printed("left");
});

test("plays sound after the first gesture", async (t) => {
  function init() {
    const create = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...args) {
      const node = create.apply(this, args);
      const listen = ({ outputBuffer }) =>
        outputBuffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01) &&
        console.log("heard");
      // After SDL's own listener, which fills the buffer.
      setTimeout(() => node.addEventListener("audioprocess", listen));
      return node;
    };
  }
  const { page, printed } = await play(t, { init });
  await page.keyboard.press("Space");
  await printed("heard");
});

function onSaves(page, mode, call, ...args) {
  return page.evaluate(
    async ([mode, call, [value, key]]) => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const base = await result(indexedDB.open("graze game: probe"));
      const store = base.transaction("files", mode).objectStore("files");
      if (call === "put") return result(store.put(new Uint8Array(value), key));
      return [...((await result(store.get(value))) ?? [])];
    },
    [mode, call, args],
  );
}

test("keeps a save, which moves to the desktop and back", async (t) => {
  const path = "graze/probe/runs.save";
  const { page, printed } = await play(t);
  const stored = async () => Buffer.from(await onSaves(page, "readonly", "get", path));
  await until(async () => (await stored()).length > 0);
  const data = folder({ [path]: await stored() });
  await page.reload();
  await printed("run 2");
  for (const runs of [2, 3, 4])
    assert.equal(desktop([game, "--headless", "--frames", 1], { data }).stdout, `run ${runs}\n`);
  await onSaves(page, "readwrite", "put", [...readFileSync(join(data, path))], path);
  await page.reload();
  await printed("run 5");
});

test("keeps a save that is the last thing its page does", async (t) => {
  function standStillAfterSaving() {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...args) {
      queueMicrotask(() => {
        const request = new XMLHttpRequest();
        request.open("GET", "held", false);
        request.send();
      });
      return put.apply(this, args);
    };
  }
  const { page, context } = await visit(t, browser);
  await page.addInitScript(standStillAfterSaving);
  const held = new Promise((hold) => page.route("**/held", hold));
  await page.goto(url, { waitUntil: "commit" });
  await held;
  const next = await context.newPage();
  const ran = next.waitForEvent("console", (message) => /run \d/.test(message.text()));
  await next.goto(url);
  assert.match((await ran).text(), /run 2$/);
});

test("plays inside another site's iframe, and takes the keyboard only once clicked", async (t) => {
  const frame = `<input autofocus><iframe src="${url}" width="400" height="200"></iframe>`;
  const { page, printed } = await visit(t, browser);
  const held = new Promise((hold) => page.route("**/game.zip", hold, { times: 1 }));
  await page.goto(await serve(folder({ "index.html": frame })));
  await page.locator("input").click();
  await (await held).continue();
  await printed("run 1");
  await page.keyboard.type("mine");
  assert.equal(await page.locator("input").inputValue(), "mine");
  await page.locator("iframe").click();
  await page.keyboard.press("d");
  await printed("pressed d");
});

test("shows its progress while it loads, and offers to play again at the end", async (t) => {
  const { page, printed } = await visit(t, browser);
  const held = new Promise((hold) => page.route("**/game.zip", hold, { times: 1 }));
  await page.goto(url);
  const [wasm, zip] = ["graze.wasm", "game.zip"].map((name) => statSync(join(web, name)).size);
  const bar = page.getByRole("progressbar");
  await until(() => bar.evaluate((bar, wasm) => bar.value === wasm, wasm));
  assert.equal(await bar.getAttribute("max"), `${wasm + zip}`);
  await (await held).continue();
  await printed("run 1");
  await page.keyboard.press("q");
  await page.getByRole("button", { name: "Play again" }).click();
  await printed(/^run \d$/);
});

test("says which file is missing, and that a folder is no server", async (t) => {
  const broken = pack(game, join(folder(), "web"));
  rmSync(join(broken, "game.zip"));
  const { page } = await visit(t, browser);
  await page.goto(await serve(broken));
  await page.getByText("game.zip: error 404").waitFor();
  await page.goto(`file://${web}/index.html`);
  await page.getByText("only from a web server").waitFor();
});

for (const entry of readdirSync("scripts/scenes").filter((name) => name !== "gallery")) {
  test(`plays ${entry} in 128 MB`, async (t) => {
    const source = folder();
    const place = join("scripts/scenes", entry);
    cpSync(place, entry.endsWith(".lua") ? join(source, "main.lua") : source, { recursive: true });
    const packed = pack(source, join(folder(), "web"));
    const index = join(packed, "index.html");
    const args = `data-args='["--frames", "240"]'`;
    writeFileSync(index, readFileSync(index, "utf8").replace('data-args="[]"', args));
    const { page, lines } = await visit(t, browser, { viewport: { width: 240, height: 160 } });
    await page.goto(await serve(packed));
    await page.getByRole("button", { name: "Play again" }).waitFor({ timeout: 300_000 });
    assert.equal(await page.locator("#message").textContent(), "");
    assert.deepEqual(
      lines.filter((line) => /^graze|\.lua|^page error/.test(line)),
      [],
    );
    const bytes = await page.evaluate(() => window.graze.memoryBytes());
    t.diagnostic(`${Math.round(bytes / 1e6)} MB`);
    assert.ok(bytes <= 128e6, `${bytes}`);
  });
}
