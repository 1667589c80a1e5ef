// The browser gives the desktop's run, and survives what the desktop survives.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { command, desktop, folder, launch, SITE, serve, visit } from "./support.js";

let browser, page;

before(async () => {
  browser = await launch();
  page = await browser.newPage();
  await page.goto(await serve(SITE));
});
after(() => browser.close());

const KEYS = ["right", "space", "left", "d", "up", "s", "mouse1", "w", "a", "down"];
const PLAY = Array.from({ length: 28 }, (_, i) => {
  const [frame, key] = [1 + 20 * i, KEYS[i % KEYS.length]];
  const pointer = `pointer ${(i * 137) % 800} ${(i * 89) % 480}`;
  return `${frame} ${pointer}\n${frame} down ${key}\n${frame + 19} up ${key}\n`;
}).join("");

function record(scene) {
  const cwd = folder({ "play.txt": PLAY });
  const args = ["--headless", "--frames", 600, "--input", "play.txt", "--record", "run.txt"];
  const result = desktop([scene, ...args], { cwd });
  assert.equal(result.status, 0, result.stderr);
  const recording = readFileSync(join(cwd, "run.txt"), "utf8");
  assert.match(recording, /checksum/);
  return recording;
}

/** The browser's runtime holds no scenes, so it is given the files. */
function replay(scene, recording) {
  const files = { "run.txt": recording };
  const top = "scripts/scenes";
  for (const path of readdirSync(top, { recursive: true }))
    if (path.split(/[./]/)[0] === scene && statSync(join(top, path)).isFile())
      files[path] = readFileSync(join(top, path));
  const main = files[`${scene}.lua`] ? `${scene}.lua` : scene;
  return command(page, [main, "--headless", "--input", "run.txt", "--time-limit", 0], files);
}

for (const entry of readdirSync("scripts/scenes").filter((name) => name !== "gallery")) {
  const scene = basename(entry, ".lua");
  test(`replays the desktop's recording of ${scene} with its checksums`, async () => {
    const { status, stderr } = await replay(scene, record(scene));
    assert.deepEqual([status, stderr], [0, ""]);
  });
}

test("notices a recording that does not match", async () => {
  const result = await replay("circles", record("circles").replace("1 down right", "1 down left"));
  assert.equal(result.status, 1);
  assert.match(result.stderr, /diverges/);
});

test("gives the desktop's numbers, key order and snapshot", async () => {
  const script = `local graze = require "graze"
    local t, keys = { 10, 20, b = 1, a = 2, [2.5] = 3, [true] = 4, [1 << 40] = 5 }, {}
    for key in pairs(t) do keys[#keys + 1] = tostring(key) end
    print(table.concat(keys, " "), math.random(1 << 50), math.maxinteger, 0.1 + 0.2, 1e15, 2^53)
    print(("%a %a %a %a"):format(graze.sin(1e6), graze.atan(3, -7), graze.exp(2.5), graze.pow(3, 0.3)))
    t.world = graze.World()
    t.world:add(graze.Polygon { 0, 0, 9, 1, 4, 7 }, { type = "dynamic", spin = 3 })
    t.world:step(1 / 60)
    print((graze.snapshot(t):gsub(".", function(c) return ("%02x"):format(c:byte()) end)))`;
  const files = { "main.lua": script };
  const expected = desktop(["main.lua", "--headless"], { cwd: folder(files) });
  assert.equal(expected.status, 0, expected.stderr);
  assert.equal((await command(page, ["main.lua", "--headless"], files)).stdout, expected.stdout);
});

const HANGS = {
  "an empty loop": "while true do end",
  "a goto": "::again:: goto again",
  "a tail call": "local function f() return f() end f()",
  "a counted loop": "for _ = 1, math.huge do end",
  "retrying in pcall": "while true do pcall(function() while true do end end) end",
  "a coroutine": "coroutine.wrap(function() while true do end end)()",
  "a finalizer": "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()",
  "pattern backtracking": 'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")',
  "a long plain find": 'string.find(("a"):rep(1e7), ("a"):rep(5e6) .. "b", 1, true)',
  "a huge table.move": "table.move({}, 1, 1 << 60, 2)",
  "slow calls": 'local s = ("a"):rep(3e7) while true do local _ = s .. "b" end',
  "slow calls into graze":
    'local g = require "graze" local w = g.World() for i = 1, 3000 do w:add(g.Circle(i % 9, 0, 9)) end local c = w:shapes()[1] while true do c.x = c.x % 9 + 1 w:count_pairs() end',
  "a flood of output": 'while true do print("more") end',
};

for (const [name, code] of Object.entries(HANGS)) {
  test(`stops ${name}`, { timeout: 120_000 }, async () => {
    const files = { "main.lua": `return { update = function()\n${code}\nend }` };
    const result = await command(page, ["main.lua", "--headless", "--time-limit", 0.2], files);
    assert.equal(result.status, 1);
    assert.match(result.stderr, /main\.lua:2: (stopped after the time limit|out of memory)/);
  });
}

test("names the line of an endless loop, though the page has stalled in it", async (t) => {
  const { page } = await visit(t, browser);
  await page.addInitScript(() => {
    const now = performance.now.bind(performance);
    let readings = 0;
    // The watchdog reads the clock all through the loop, and so passes its limit in one leap.
    performance.now = () => now() + (++readings > 300 ? 5000 : 0);
  });
  await page.goto(await serve(SITE));
  const files = { "main.lua": `return { update = function()\n${HANGS["an empty loop"]}\nend }` };
  const result = await command(page, ["main.lua", "--headless"], files);
  assert.match(result.stderr, /main\.lua:2: stopped after the time limit/);
});

test("reports deep recursion and runaway memory as the desktop does", async () => {
  const cases = [
    ['local function f() return (("x"):gsub(".", f)) end f()', /main\.lua:1: .*stack overflow/],
    ["local function f() coroutine.wrap(f)() end f()", /main\.lua:1: .*stack overflow/],
    ['local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end', /out of memory/],
  ];
  for (const [code, message] of cases) {
    const args = ["main.lua", "--headless", "--memory-limit", 32];
    const result = await command(page, args, { "main.lua": code });
    assert.equal(result.status, 1);
    assert.match(result.stderr, message);
  }
});
