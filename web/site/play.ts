// The playground's page, and the frame that its games run in.
import { createHash } from "node:crypto";
import { Html, html, page } from "./html";

const KEYS = [
  ["Pause", "F2", "F2", 113],
  ["Rewind", "F3", "F3", 114],
  ["Step", "F4", "F4", 115],
  ["Restart", "F5", "F5", 116],
  ["Inspect", "F1", "F1", 112],
  ["Console", "`", "Backquote", 192],
] as const;

/** Enter presses the first button, so the one that confirms comes first. */
function dialog(id: string, title: string, body: Html, confirm: string): Html {
  return html`<dialog id="${id}-dialog" aria-labelledby="${id}-title"><form method="dialog">
    <h2 id="${id}-title">${title}</h2>${body}
    <p class="actions"><button class="primary" value="yes">${confirm}</button><button formnovalidate>Cancel</button></p>
  </form></dialog>`;
}

export function playPage(wasmBytes: number): string {
  const keys = KEYS.map(
    ([name, key, code, keyCode]) =>
      html`<button data-code="${code}" data-key-code="${keyCode}">${name} <kbd aria-hidden="true">${key}</kbd></button>`,
  );
  const body = html`<main id="content">
  <section class="game" aria-label="Game">
    <div class="heading"><h1 id="title">Playground</h1><p id="about"></p></div>
    <div id="screen"><div id="cover">
      <progress id="progress" aria-label="Loading" value="0" max="${wasmBytes}"></progress>
      <p id="message" role="status"></p>
      <button id="run" class="primary" hidden>Run again</button>
      <noscript>The playground needs JavaScript.</noscript>
    </div></div>
    <div class="bar" role="group" aria-label="Time and tools">${keys}<button id="full">Full screen</button></div>
    <div class="bar" id="mods" role="group" aria-labelledby="mods-title" hidden><span id="mods-title">Mods</span><span id="mod-list"></span></div>
    <div id="output" role="log" aria-label="Output" tabindex="0"></div>
  </section>
  <section class="code" aria-label="Code">
    <div class="bar">
      <button id="add">New file</button><button id="delete" hidden>Delete file</button>
      <span class="space"></span>
      <button id="reset">Reset</button><button id="download">Download</button><button id="share" class="primary">Share</button>
    </div>
    <div id="tabs" role="tablist" aria-label="Files"></div>
    <div id="editor" role="tabpanel"></div>
    <div id="problems" aria-live="polite"></div>
    <p id="keys"><kbd>Ctrl</kbd>+<kbd>Enter</kbd> goes between the code and the game. <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves the code; <kbd>Shift</kbd>+<kbd>Tab</kbd> leaves the game.</p>
  </section>
</main>
${dialog("add", "New file", html`<label>Its name, such as <code>enemy.lua</code> or <code>mods/mine.lua</code><input id="new-path" autocomplete="off" spellcheck="false"></label>`, "Add")}
${dialog("delete", "Delete this file?", html`<p>Its text will be gone for good.</p>`, "Delete")}
${dialog("reset", "Reset this project?", html`<p>Your edits and new files will be gone for good. To keep a copy, download it first.</p>`, "Reset")}
${dialog("share", "Share", html`<label>This link holds all the code. Nothing is uploaded.<input id="link" readonly></label>`, "Copy")}
<script src="playground.js"></script>`;
  return page({ title: "Playground · graze", section: "Playground", root: "", body });
}

/** With its one script inside it, the frame need not be allowed to fetch anything. */
export function framePage(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>The running game</title>
<style>
  body { margin: 0; overflow: hidden; background: #000; }
  canvas { position: fixed; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none; }
  .focused::after { content: ""; position: fixed; inset: 0; border: 2px solid #ff6b6b99; border-radius: 10px; pointer-events: none; }
</style>
<canvas id="canvas" tabindex="0" aria-label="The game"></canvas>
<script>${new Html(script)}</script>
</html>
`.text;
}
