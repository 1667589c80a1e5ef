// Keeps a game's saves in the browser: one record for each file, with the bytes of the desktop's.
import { createStore, del, entries, set, type UseStore } from "idb-keyval";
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

  async write(changes: FileChange[]): Promise<void> {
    try {
      await Promise.all(
        changes.map(([path, bytes]) =>
          bytes ? set(path, bytes, this.store) : del(path, this.store),
        ),
      );
    } catch (error) {
      this.complain(error);
    }
  }

  private complain(error: unknown): void {
    this.warn(`This browser will not keep the game's saves: ${error}`);
  }
}
