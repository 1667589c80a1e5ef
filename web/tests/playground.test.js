import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { desktop, folder, launch, SITE, serve, showsColor, until, visit } from "./support.js";

let browser, url;

before(async () => {
  [browser, url] = await Promise.all([launch(), serve(SITE)]);
});
after(() => browser.close());

/** Each key that is pressed prints the words and how many have been. */
const scene = (words, more = "") => `local graze = require "graze"
local scene = { id = "counter" }
function scene.load(state) state.presses = 0 end
function scene.update(state)
  ${more}
  if graze.input.pressed("x") then state.presses = state.presses + 1 print("${words} " .. state.presses) end
end
function scene.draw() graze.draw.clear("#336699") end
return scene`;

const link = (shared) =>
  `play.html#share=1.${deflateRawSync(JSON.stringify(shared)).toString("base64url")}`;

async function open(t, path = "play.html?scene=circles") {
  const visitor = await visit(t, browser);
  const { page } = visitor;
  const output = () => page.getByRole("log").innerText();
  const tools = {
    ...visitor,
    output,
    button: (name) => page.getByRole("button", { name, exact: true }),
    code: () => page.locator(".cm-content").innerText(),
    running: () => page.locator("#cover").waitFor({ state: "hidden" }),
    /** Waits until the output has held this so many times. */
    shows: (text, times = 1) =>
      until(
        async () => (await output()).split(text).length > times,
        async () => `${text} in:\n${await output()}`,
      ),
    /** Waits for the game's own frames, however slow the machine is. */
    framesPass: (count) =>
      page.frames()[1].evaluate(async (count) => {
        for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
      }, count),
    async replace(text) {
      await page.locator(".cm-content").focus();
      await page.keyboard.press("Control+a");
      await page.keyboard.insertText(text);
    },
    async press(key) {
      await page.locator("#screen").click();
      await page.keyboard.press(key);
    },
    /** Starts afresh with this as main.lua. */
    async play(text) {
      await tools.replace(text);
      await page.reload();
      await tools.running();
      await showsColor(page, 300, 300, "336699");
    },
  };
  await page.goto(url + path);
  return tools;
}

test("the gallery leads by keyboard to a running scene beside its files", async (t) => {
  const { page, running, lines } = await open(t, "");
  const scenes = readdirSync("scripts/scenes").length - 1;
  assert.equal(await page.locator(".cards a").count(), scenes);
  await page.locator(".cards a", { hasText: "platformer" }).focus();
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "main.lua" }).waitFor();
  await running();
  await page.getByRole("tab", { name: "main.lua" }).focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByRole("tab").nth(1).getAttribute("aria-selected"), "true");
  assert.deepEqual(
    lines.filter((line) => /error/i.test(line)),
    [],
  );
});

test("typing changes the running game, which keeps its state", async (t) => {
  const { page, play, press, shows, replace } = await open(t);
  await play(scene("old"));
  await press("x");
  await shows("old 1");
  await replace(scene("new").replace("#336699", "#993366"));
  await showsColor(page, 300, 300, "993366");
  await press("x");
  await shows("new 2");
});

test("marks an error on its line until it is fixed", async (t) => {
  const { page, play, replace } = await open(t);
  await play(scene("a"));
  for (const wrong of ["local = 1", "graze.no_such_call()"]) {
    await replace(scene("a", wrong));
    await page.locator("#problems").getByText("main.lua:5:").waitFor();
    const marked = await page.locator(".cm-lintRange-error").allInnerTexts();
    assert.equal(marked.join(""), wrong);
    await replace(scene("a"));
    await page.locator(".cm-lintRange-error").first().waitFor({ state: "detached" });
    await until(async () => (await page.locator("#problems").innerText()) === "");
  }
});

test("an endless loop costs neither the tab, the text nor the state", async (t) => {
  const { page, play, press, shows, replace, code } = await open(t);
  await play(scene("a"));
  await press("x");
  await shows("a 1");
  await replace(scene("a", "while true do end"));
  await shows("main.lua:5: stopped after the time limit");
  await replace(scene("b"));
  await page.locator("#problems button").waitFor({ state: "detached" });
  await press("x");
  await shows("b 2");
  await replace(scene("c", "repeat until false"));
  await page.reload();
  await shows("stopped after the time limit");
  assert.match(await code(), /repeat until false/);
});

test("rewinds, and has the console", async (t) => {
  const { page, play, press, shows, framesPass } = await open(t);
  await play(scene("a"));
  await press("x");
  await shows("a 1");
  async function ask(label) {
    await page.getByRole("button", { name: "Console" }).click();
    await until(() => page.evaluate(() => document.activeElement.tagName === "IFRAME"));
    await framesPass(5);
    await page.keyboard.type(`print("${label}", graze.frame(), state.presses)\n`, { delay: 20 });
    await shows(`${label}\t`);
    await page.keyboard.press("Backquote");
    return new RegExp(`${label}\t(\\d+)\t(\\d+)`).exec(await page.getByRole("log").innerText());
  }
  await page.getByRole("button", { name: "Pause" }).click();
  const [, frame, presses] = await ask("first");
  assert.equal(presses, "1");
  await page.getByRole("button", { name: "Rewind" }).hover();
  await page.mouse.down();
  await framesPass(10);
  await page.mouse.up();
  assert.ok(Number((await ask("second"))[1]) < Number(frame));
});

test("switches a bundled mod on, runs a new one, and offers only those that fit", async (t) => {
  const { page, running, shows, replace, button } = await open(t);
  await running();
  // The canvas gets its size as the scene loads. A mod that came sooner would need no reload.
  await page.frames()[1].locator("canvas[width]").waitFor();
  assert.equal(await page.getByLabel("double-jump").count(), 0);
  await page.getByLabel("double-speed").check();
  await page.getByRole("tab", { name: "mods/double-speed.lua" }).waitFor();
  await shows("graze: reloaded");
  await replace(`return {
    load = function(state) state.color = "#ff00ff" end,
    draw = function(state) require("graze").draw.clear(state.color) end,
  }`);
  await showsColor(page, 300, 300, "ff00ff");
  await button("New file").click();
  await page.keyboard.type("../mine.lua\n");
  assert.ok(await page.getByRole("dialog").isVisible());
  await page.locator("#new-path").fill("mods/mine.lua");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "mods/mine.lua" }).waitFor();
  await shows("graze: reloaded", 3);
  await replace('return { draw = function() require("graze").draw.clear("#00ff00") end }');
  await showsColor(page, 300, 300, "00ff00");
});

test("edits outlast a refresh, until they are reset", async (t) => {
  const { page, play, code, button } = await open(t);
  await play(scene("kept"));
  assert.match(await code(), /kept/);
  await button("Reset").click();
  await page.keyboard.press("Escape");
  assert.match(await code(), /kept/);
  await button("Reset").click();
  await page.keyboard.press("Enter");
  await until(async () => /Two circles/.test(await code()));
  await page.reload();
  assert.match(await code(), /Two circles/);
});

test("downloads a project that runs on the desktop, with its pictures and sounds", async (t) => {
  const { page, button, replace } = await open(t, "play.html?scene=breakout");
  await replace(`print("edited")\n${readFileSync("scripts/scenes/breakout/main.lua", "utf8")}`);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  const file = join(folder(), download.suggestedFilename());
  await download.saveAs(file);
  const result = desktop([file, "--headless", "--frames", 60]);
  assert.deepEqual([result.status, result.stdout, result.stderr], [0, "edited\n", ""]);
});

test("a link brings the code to another visitor", async (t) => {
  const author = await open(t);
  await author.replace(scene("shäred ✓"));
  await author.button("Share").click();
  const address = await author.page.locator("#link").inputValue();
  const { page, running, press, shows } = await open(t, address.slice(url.length));
  await running();
  await showsColor(page, 300, 300, "336699");
  await press("x");
  await shows("shäred ✓ 1");
});

test("code from a link reaches neither the page nor the visitor's edits and saves", async (t) => {
  const saver = (who) => `local graze = require "graze"
    return { id = "counter", load = function()
      local name = graze.storage.read("name")
      graze.storage.write("name", "${who}")
      print("${who} found " .. tostring(name))
    end }`;
  const { page, replace, shows, code, running } = await open(t);
  await replace(saver("owner"));
  await page.reload();
  await shows("owner found");
  await page.reload();
  await shows("owner found owner");

  const markup = "<img src=x onerror=alert(1)>";
  const texts = { "main.lua": `print("${markup}")\n${saver("stranger")}` };
  await page.goto(
    url + link({ id: "circles", name: "circles", main: "main.lua", mods: [], texts }),
  );
  await shows("stranger found nil");
  await shows(markup);
  assert.equal(await page.locator("#output img").count(), 0);
  const frame = page.frames()[1];
  for (const reach of ["parent.document.title", "localStorage.length", "indexedDB.open('a')"])
    await assert.rejects(frame.evaluate(reach), /SecurityError/);
  await assert.rejects(frame.evaluate("fetch('graze.wasm', { mode: 'no-cors' })"));
  const before = page.url();
  await replace(saver("changed"));
  await until(() => page.url() !== before);
  await page.reload();
  await shows("changed found nil");

  await page.goto(`${url}play.html?scene=circles`);
  await running();
  await shows("owner found owner");
  assert.doesNotMatch(await code(), /stranger|changed/);
});

test("refuses a link that is damaged, too large, too new or reaches outside", async (t) => {
  const good = { id: "circles", name: "circles", main: "a.lua", mods: [], texts: { "a.lua": "" } };
  const cases = [
    [link(good).slice(0, -9), "damaged"],
    ["play.html#share=1.%%%", "damaged"],
    [link({ ...good, texts: { "a.lua": "", "../b.lua": "" } }), "damaged"],
    [link({ ...good, main: "--help" }), "damaged"],
    [link(null), "damaged"],
    [link({ ...good, texts: { "a.lua": " ".repeat(2e8) } }), "at most 500 files and 4 MiB"],
    [link(good).replace("=1.", "=2."), "newer graze"],
    ["play.html?scene=<b>none", "no scene or sample '<b>none'"],
  ];
  const { page } = await open(t, "");
  for (const [path, complaint] of cases) {
    await page.goto("about:blank");
    await page.goto(url + path);
    await page.getByRole("status").getByText(complaint).waitFor();
  }
});

test("the keyboard goes between the code and the game, and out of both", async (t) => {
  const { page, play, shows } = await open(t);
  await play(scene("a"));
  const focusIs = (selector) =>
    until(() => page.evaluate((wanted) => document.activeElement.matches(wanted), selector));
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+Enter");
  await page.frames()[1].locator(".focused").waitFor({ state: "attached" });
  await page.keyboard.press("x");
  await shows("a 1");
  await page.keyboard.press("Control+Enter");
  await focusIs(".cm-content");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+Tab");
  await focusIs("[role=tab]");
  await page.locator("#screen").click();
  await page.keyboard.press("Shift+Tab");
  await focusIs("header a");
});

test("a game that starts takes the keyboard, unless the visitor is typing", async (t) => {
  const { page, running, replace, code, shows, framesPass } = await open(t, "");
  for (const file of ["graze.wasm", "frame.html"]) {
    const held = new Promise((hold) => page.route(`**/${file}`, hold, { times: 1 }));
    await page.goto(`${url}play.html?scene=circles`, { waitUntil: "commit" });
    const request = await held;
    await replace(`print("began") ${scene("a")} -- `);
    await request.continue();
    await running();
    await shows("began");
    await framesPass(2);
    await page.keyboard.type("mine");
    assert.match(await code(), /-- mine$/, file);
  }
  await page.reload();
  await shows("began");
  await framesPass(2);
  await page.keyboard.press("x");
  await shows("a 1");
});

test("completes graze's functions", async (t) => {
  const { page, replace } = await open(t);
  await replace("");
  await page.keyboard.type("graze.draw.roun");
  await page.getByRole("option", { name: /rounded_rect/ }).waitFor();
});

test("the manual's samples open and run", async (t) => {
  const { page, shows, running, code } = await open(t, "manual/index.html");
  await page.locator(".sample", { hasText: "a:overlaps(b)" }).getByRole("link").click();
  await shows("false\ttrue");
  await page.goto(`${url}manual/tutorial.html`);
  await page.locator(".sample", { hasText: "-- mods/" }).getByRole("link").click();
  await page.getByRole("tab", { name: "main.lua" }).waitFor();
  await running();
  assert.match(await code(), /^-- mods\//);
  await page.goto(`${url}manual/tutorial.html`);
  await page.locator(".sample", { hasText: "_test.lua" }).getByRole("link").click();
  await shows("1 passed, 0 failed");
});

test("every page of the manual is there, and links only to what exists", () => {
  const manual = join(SITE, "manual");
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  for (const name of ["index.html", ...pages.map((page) => page.replace(/md$/, "html"))]) {
    const text = readFileSync(join(manual, name), "utf8");
    for (const [, target] of text.matchAll(/ (?:href|src)="([^":]*)"/g)) {
      const [, path, sample, anchor] = /^([^?#]*)(?:\?scene=([^#]*))?#?(.*)/.exec(target);
      const file = sample ? join(SITE, `projects/${sample}.json`) : join(manual, path || name);
      assert.ok(existsSync(file), `${name}: ${target}`);
      if (anchor) assert.ok(readFileSync(file, "utf8").includes(`id="${anchor}"`), target);
    }
  }
});
