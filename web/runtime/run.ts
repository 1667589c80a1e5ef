// Runs the graze program on a canvas, as a shell would run it in a folder.
import instantiate from "graze-wasm";
import { type FileChange, type Files, removeFile, watchFolder, writeFile } from "./files";

/** As src/platform/web.c has it. */
const DATA_FOLDER = "/data";

export interface RunOptions {
  canvas: HTMLCanvasElement;
  wasm: ArrayBuffer;
  args: string[];
  /** The working folder. The paths of `files` start from it. */
  folder: string;
  files: Files;
  /** What `onSave` gave in earlier runs. */
  saves: Files;
  onSave(changes: FileChange[]): void;
  onLine(stream: "stdout" | "stderr", line: string): void;
  onEnd(status: number): void;
}

export interface Running {
  write(path: string, data: Uint8Array | string): void;
  remove(path: string): void;
  /** As dropping the file on a desktop window. */
  drop(name: string, bytes: Uint8Array): void;
  memoryBytes(): number;
}

export async function run(options: RunOptions): Promise<Running> {
  const { canvas, folder, onLine, onEnd } = options;
  const module = await instantiate({
    canvas,
    wasmBinary: options.wasm,
    stdin: () => null,
    print: (line) => onLine("stdout", line),
    printErr: (line) => onLine("stderr", line),
    onEnd,
    onAbort: () => onEnd(1),
  });
  const fs = module.FS;
  fs.mkdirTree(DATA_FOLDER);
  fs.mkdirTree(folder);
  fs.chdir(folder);
  for (const [path, data] of options.files) writeFile(fs, `${folder}/${path}`, data);
  for (const [path, data] of options.saves) writeFile(fs, `${DATA_FOLDER}/${path}`, data);
  watchFolder(fs, DATA_FOLDER, options.onSave);

  const running: Running = {
    write: (path, data) => writeFile(fs, `${folder}/${path}`, data),
    remove: (path) => removeFile(fs, `${folder}/${path}`),
    drop(name, bytes) {
      const path = `/tmp/dropped/${name}`;
      writeFile(fs, path, bytes);
      module.ccall("SDL_SendDropFile", null, ["number", "string"], [0, path]);
    },
    memoryBytes: () => module.HEAPU8.length,
  };
  attach(canvas, running);
  module.callMain(options.args);
  return running;
}

/** What a desktop window does by itself. */
function attach(canvas: HTMLCanvasElement, running: Running): void {
  // SDL cancels the click, and with it the focus that a frame would have been given.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("dragover", (event) => event.preventDefault());
  canvas.addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])])
      running.drop(file.name, new Uint8Array(await file.arrayBuffer()));
  });
  // SDL would take every key, so that there would be no way out of the game by keyboard.
  const letLeave = (event: KeyboardEvent) => {
    if (event.key === "Tab" && event.shiftKey) event.stopImmediatePropagation();
  };
  addEventListener("keydown", letLeave, true);
}
