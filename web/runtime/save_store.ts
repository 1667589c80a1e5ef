// Keeps a game's saves in the browser: one record for each file, with the bytes of the desktop's.
import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";
import type { FileChange, Files } from "./files";

export class SaveStore {
  private readonly store: UseStore;

  constructor(
    name: string,
    private readonly warn: (text: string) => void,
  ) {
    this.store = createStore(name, "files");
  }

  async read(): Promise<Files> {
    try {
      return new Map(await entries<string, Uint8Array>(this.store));
    } catch (error) {
      this.complain(error);
      return new Map();
    }
  }

  /** All of them or none. */
  async write(changes: FileChange[]): Promise<void> {
    try {
      await this.store("readwrite", (files) => {
        for (const [path, bytes] of changes)
          if (bytes) files.put(bytes, path);
          else files.delete(path);
        // Left to itself, the commit waits for this page, which may be closing.
        files.transaction.commit();
        return promisifyRequest(files.transaction);
      });
    } catch (error) {
      this.complain(error);
    }
  }

  private complain(error: unknown): void {
    this.warn(`This browser will not keep the game's saves: ${error}`);
  }
}
