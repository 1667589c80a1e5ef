// The running game, seen from the page. It lives in a frame with no origin, so that its code can
// reach neither this page nor what the browser stores for it.
import { element } from "../runtime/dom";
import type { FileChange, Files } from "../runtime/files";
import type { FromFrame, Line, ToFrame } from "./messages";

export interface GameOptions {
  holder: HTMLElement;
  wasm: ArrayBuffer;
  name: string;
  args: string[];
  files: Files;
  saves: Files;
  onLines(lines: Line[]): void;
  onSave(changes: FileChange[]): void;
  onStart(): void;
  onLeave(): void;
  onEnd(status: number): void;
}

export class Game {
  hasEnded = false;
  private readonly frame: HTMLIFrameElement;
  private readonly listening = new AbortController();
  private files: Files;
  private isReady = false;

  constructor(private readonly options: GameOptions) {
    this.files = options.files;
    this.frame = element("iframe", { title: "The running game", src: "frame.html" });
    this.frame.sandbox.add("allow-scripts");
    this.frame.allow = "autoplay *; gamepad *; fullscreen *";
    const hear = (event: MessageEvent<FromFrame>) => {
      if (event.source === this.frame.contentWindow) this.hear(event.data);
    };
    addEventListener("message", hear, { signal: this.listening.signal });
    options.holder.append(this.frame);
  }

  /** Saves the files that differ, as an editor on the desktop would. */
  update(files: Files): void {
    const gone = [...this.files.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, data]) => this.files.get(path) !== data);
    this.files = files;
    this.send({
      kind: "files",
      changes: [...gone.map((path): [string, null] => [path, null]), ...changed],
    });
  }

  key(code: string, keyCode: number, isDown: boolean): void {
    this.send({ kind: "key", code, keyCode, isDown });
  }

  focus(): void {
    this.frame.focus();
  }

  close(): void {
    this.listening.abort();
    this.frame.remove();
  }

  private send(message: ToFrame): void {
    if (this.isReady) this.frame.contentWindow?.postMessage(message, "*");
  }

  private hear(message: FromFrame): void {
    const { options } = this;
    if (message.kind === "ready" && !this.isReady) {
      this.isReady = true;
      const { wasm, name, args, saves } = options;
      this.send({ kind: "start", wasm, name, args, saves, files: this.files });
    } else if (message.kind === "started") options.onStart();
    else if (message.kind === "lines") options.onLines(message.lines);
    else if (message.kind === "saves") options.onSave(message.changes);
    else if (message.kind === "leave") options.onLeave();
    else if (message.kind === "end" && !this.hasEnded) {
      this.hasEnded = true;
      options.onEnd(message.status);
    }
  }
}
