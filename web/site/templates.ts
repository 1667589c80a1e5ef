// The bundled scenes and mods, as templates for the playground.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Contents, type ModTemplate, TEXT_FILE, type Template } from "../playground/template";
import type { Output } from "./output";

export const readText = (file: string) => readFileSync(file, "utf8");

/** A folder's files, with Lua first. A lone file becomes `main`. */
export function contentsOf(output: Output, place: string, main: string, prefix = ""): Contents {
  if (statSync(place).isFile()) return { texts: { [main]: readText(place) }, assets: {} };
  const rank = (name: string) => (prefix + name === main ? 0 : name.endsWith(".lua") ? 1 : 2);
  const names = readdirSync(place, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(place, name)).isFile() && !name.endsWith("_test.lua"))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en"));
  const contents: Contents = { texts: {}, assets: {} };
  for (const name of names) {
    const file = join(place, name);
    if (TEXT_FILE.test(name)) contents.texts[prefix + name] = readText(file);
    else contents.assets[prefix + name] = output.asset(file);
  }
  return contents;
}

/** The comment at the head of a file. */
function aboutOf(source = ""): string {
  return (/^(-- .*\n)+/.exec(source)?.[0] ?? "").replace(/^-- /gm, "").trim();
}

function modOf(output: Output, entry: string): ModTemplate {
  const name = basename(entry, ".lua");
  const main = name === entry ? `mods/${name}/mod.lua` : `mods/${entry}`;
  const contents = contentsOf(output, join("scripts/mods", entry), main, `mods/${name}/`);
  return { ...contents, name, about: aboutOf(contents.texts[main]) };
}

/** A mod's first line starts "For SCENE:", unless it is for any scene. */
function suits(mod: ModTemplate, scene: string): boolean {
  return (/^For ([\w-]+):/.exec(mod.about)?.[1] ?? scene) === scene;
}

export function sceneTemplates(output: Output): Template[] {
  const mods = readdirSync("scripts/mods").map((entry) => modOf(output, entry));
  return readdirSync("scripts/scenes")
    .filter((entry) => entry !== "gallery")
    .map((entry) => {
      const name = basename(entry, ".lua");
      const main = "main.lua";
      const contents = contentsOf(output, join("scripts/scenes", entry), main);
      const about = aboutOf(contents.texts[main]);
      const suited = mods.filter((mod) => suits(mod, name));
      return { ...contents, id: name, name, title: name, about, main, shown: main, mods: suited };
    });
}
