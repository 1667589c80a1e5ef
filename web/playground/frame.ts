// Inside the sandboxed frame: runs the game, and takes its orders from the playground.
import { byId } from "../runtime/dom";
import { type Running, run } from "../runtime/run";
import { type FromFrame, type Line, MAX_LINES, type ToFrame } from "./messages";

const MAX_LINE_LENGTH = 2000;

const canvas = byId<HTMLCanvasElement>("canvas");
const send = (message: FromFrame) => parent.postMessage(message, "*");
let running: Promise<Running> | undefined;
let lines: Line[] = [];

function flush(): void {
  if (lines.length > 0) send({ kind: "lines", lines: lines.slice(-MAX_LINES) });
  lines = [];
}

/** A loop may print millions of lines before it is stopped. Only the last are sent. */
function keep(stream: Line[0], text: string): void {
  if (lines.length === 0) queueMicrotask(flush);
  if (lines.length === 2 * MAX_LINES) lines = lines.slice(MAX_LINES);
  lines.push([stream, text.slice(0, MAX_LINE_LENGTH)]);
}

function end(status: number): void {
  flush();
  send({ kind: "end", status });
}

async function obey(message: ToFrame): Promise<void> {
  if (message.kind === "start") {
    send({ kind: "started" });
    running = run({
      ...message,
      canvas,
      folder: `/play/${message.name}`,
      onSave: (changes) => send({ kind: "saves", changes }),
      onLine: keep,
      onEnd: end,
    });
  }
  const game = await running;
  if (message.kind === "files") {
    for (const [path, data] of message.changes)
      if (data === null) game?.remove(path);
      else game?.write(path, data);
  } else if (message.kind === "key") {
    const { code, keyCode, isDown } = message;
    dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code, keyCode }));
  }
}

function fail(error: unknown): void {
  keep("stderr", `graze: the browser stopped the game: ${error}`);
  end(1);
}

addEventListener("message", (event) => {
  // Embedded with no sandbox, by any page at all, this frame would have the origin of the site.
  if (event.source === parent && origin === "null") obey(event.data).catch(fail);
});
// The frame shows that it has the keyboard, and never asks for it: while it was busy, the visitor
// may have gone back to the code.
for (const type of ["focus", "blur"])
  addEventListener(type, () => document.body.classList.toggle("focused", type === "focus"));
addEventListener("error", (event) => fail(event.message));
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopImmediatePropagation();
    send({ kind: "leave" });
  },
  true,
);
send({ kind: "ready" });
