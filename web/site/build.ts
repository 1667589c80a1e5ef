// usage, at the top of the checkout: build.js runtime|site WASM_FOLDER OUTPUT_FOLDER
// WASM_FOLDER holds graze.js, graze.wasm and their LICENSES.txt.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Bundle, bundle } from "./bundle";
import { completions } from "./completions";
import { galleryPage } from "./gallery";
import { LOGO } from "./html";
import { writeManual } from "./manual";
import { Output } from "./output";
import { framePage, playPage } from "./play";
import { readText, sceneTemplates } from "./templates";

const [kind, wasmFolder = "", folder = ""] = process.argv.slice(2);
const output = new Output(folder);
const wasm = readFileSync(join(wasmFolder, "graze.wasm"));
const joined = (entry: string) => bundle(entry, join(wasmFolder, "graze.js"));

function writeLicences(bundles: Bundle[]): void {
  const packages = new Set(bundles.flatMap((one) => one.packages));
  const texts = [...packages].map((place) => {
    const file = readdirSync(place).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${place} has no licence file`);
    return `\n==== ${place.replace(/.*node_modules\//, "")} ====\n\n${readText(join(place, file))}`;
  });
  output.write("LICENSES.txt", readText(join(wasmFolder, "LICENSES.txt")) + texts.join(""));
}

/** What `graze pack --target web` puts beside a game. */
function writeRuntime(): void {
  const player = joined("web/player/main.ts");
  output.write("graze.js", player.text);
  output.write("index.html", readText("web/player/index.html"));
  writeLicences([player]);
}

function writeSite(): void {
  const playground = joined("web/playground/main.ts");
  const frame = joined("web/playground/frame.ts");
  const scenes = sceneTemplates(output);
  for (const template of [...scenes, ...writeManual(output)])
    output.write(`projects/${template.id}.json`, JSON.stringify(template));
  output.write("index.html", galleryPage(output, scenes));
  output.write("play.html", playPage(wasm.length));
  output.write("frame.html", framePage(frame.text));
  output.write("playground.js", playground.text);
  output.write("completions.json", JSON.stringify(completions()));
  output.write("style.css", joined("web/site/style/all.css").text);
  output.write("logo.svg", LOGO.text);
  for (const font of ["assets/fonts/Go-Medium.ttf", "assets/fonts/Go-Mono.ttf"])
    output.write(basename(font), readFileSync(font));
  writeLicences([playground, frame]);
}

rmSync(folder, { recursive: true, force: true });
if (kind === "site") writeSite();
else writeRuntime();
output.write("graze.wasm", wasm);
