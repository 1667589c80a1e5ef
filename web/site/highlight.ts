// Lua as coloured HTML, with the editor's own parser and classes.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { type Html, html } from "./html";

const { parser } = StreamLanguage.define(lua);

export function highlight(source: string): Html {
  const pieces: (Html | string)[] = [];
  highlightCode(
    source,
    parser.parse(source),
    classHighlighter,
    (text, classes) => pieces.push(classes ? html`<span class="${classes}">${text}</span>` : text),
    () => pieces.push("\n"),
  );
  return html`${pieces}`;
}
