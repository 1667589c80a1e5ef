// The page of a packed game: loads it, plays it, and keeps its saves.
import { byId } from "../runtime/dom";
import { download } from "../runtime/download";
import { type Running, run } from "../runtime/run";
import { SaveStore } from "../runtime/save_store";

declare global {
  interface Window {
    /** The running game, for a page that builds on this one. */
    graze?: Running;
  }
}

const WARNING_MS = 8000;
const MAX_ERROR_LINES = 12;

const progress = byId<HTMLProgressElement>("progress");

/** Inside another page, the keyboard may be that page's. */
function focus(element: HTMLElement): void {
  if (document.hasFocus()) element.focus();
}

function end(message: string): void {
  byId("message").textContent = message;
  progress.hidden = true;
  byId("cover").hidden = byId("again").hidden = false;
  byId("again").onclick = () => location.reload();
  focus(byId("again"));
}

function warn(text: string): void {
  const warning = Object.assign(byId("warning"), { textContent: text, hidden: false });
  setTimeout(() => Object.assign(warning, { hidden: true }), WARNING_MS);
}

async function play(): Promise<void> {
  if (location.protocol === "file:")
    return end("A browser loads this game only from a web server, not from a folder.");
  const count = (bytes: number) => {
    progress.value += bytes;
  };
  // By the game's name, not its address: some hosts give each upload a new one.
  const store = new SaveStore(`graze game: ${byId("name").textContent}`, warn);
  const [wasm, game, saves] = await Promise.all([
    download("graze.wasm", count),
    download("game.zip", count),
    store.read(),
  ]);
  const canvas = byId<HTMLCanvasElement>("canvas");
  let errors: string[] = [];
  byId("cover").hidden = true;
  focus(canvas);
  window.graze = await run({
    canvas,
    wasm,
    args: JSON.parse(byId("graze").dataset.args ?? "[]"),
    // A packed game is the zip at the end of the program's own file.
    folder: "/game",
    files: new Map([["graze", new Uint8Array(game)]]),
    saves,
    onSave: (changes) => store.write(changes),
    onLine(stream, line) {
      if (stream === "stdout") return console.log("%s", line);
      console.warn("%s", line);
      errors = [...errors, line].slice(-MAX_ERROR_LINES);
    },
    onEnd: (status) => end(status === 0 ? "" : errors.join("\n")),
  });
}

play().catch((error) => end(`The game could not be loaded. ${error}`));
