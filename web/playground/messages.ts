// What the playground and the game's frame say to each other. They share nothing else.
import type { FileChange, Files } from "../runtime/files";

export type ToFrame =
  | { kind: "start"; wasm: ArrayBuffer; name: string; args: string[]; files: Files; saves: Files }
  | { kind: "files"; changes: [path: string, data: Uint8Array | string | null][] }
  | { kind: "key"; code: string; keyCode: number; isDown: boolean };

export type Line = [stream: "stdout" | "stderr", text: string];

export type FromFrame =
  | { kind: "ready" }
  | { kind: "started" }
  | { kind: "lines"; lines: Line[] }
  | { kind: "saves"; changes: FileChange[] }
  | { kind: "leave" }
  | { kind: "end"; status: number };

/** The most lines that the output keeps, and so the most that are worth sending at once. */
export const MAX_LINES = 500;
