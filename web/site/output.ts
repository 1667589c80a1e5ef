// The folder that the site is written to.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";

export const digest = (data: string | Buffer) =>
  createHash("sha256").update(data).digest("hex").slice(0, 12);

export class Output {
  constructor(readonly folder: string) {}

  write(path: string, data: string | Uint8Array): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), data);
  }

  /** Copies a file under a name made of its contents, and gives its address. */
  asset(file: string): string {
    const bytes = readFileSync(file);
    const path = `assets/${digest(bytes)}${extname(file) || ".txt"}`;
    this.write(path, bytes);
    return path;
  }
}
