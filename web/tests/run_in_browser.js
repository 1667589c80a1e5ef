// usage: run_in_browser.js SCRIPT.lua
// Runs a plain script in the browser, and passes on what it prints and its status.
import { readFileSync } from "node:fs";
import { command, launch, SITE, serve } from "./support.js";

const browser = await launch();
const page = await browser.newPage();
await page.goto(await serve(SITE));
const files = { "main.lua": readFileSync(process.argv[2]) };
const result = await command(page, ["main.lua", "--headless", "--load-limit", 0], files);
await browser.close();
process.stdout.write(result.stdout);
process.stderr.write(result.stderr);
process.exitCode = result.status;
