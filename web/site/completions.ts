// The editor's completions, from the annotations of the public API.
import { readdirSync } from "node:fs";
import type { Completion } from "../playground/template";
import { readText } from "./templates";

const DEFINITION = /((?:^---.*\n)*)^function (\w+)([.:])(\w+)(\(.*?\))/gm;

export function completions(): Completion[] {
  const source = readdirSync("scripts/types").map((name) => readText(`scripts/types/${name}`));
  return [...source.join("\n").matchAll(DEFINITION)].map((match) => {
    const [, comment = "", owner, mark, label = "", detail = ""] = match;
    const info = comment.replace(/^---@.*\n|^---/gm, "").trim();
    return { prefix: mark === ":" ? mark : `${owner}.`, label, detail, info };
  });
}
