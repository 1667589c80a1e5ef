// The program's files, which live in memory.
import type { FileSystem } from "graze-wasm";

export type Files = Map<string, Uint8Array | string>;

/** A file's new bytes, or null if it is gone. */
export type FileChange = [path: string, bytes: Uint8Array | null];

/** O_WRONLY and O_RDWR. */
const WRITE_FLAGS = 3;

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/"));

let lastChange = Date.now();

/** The program sees times in whole seconds, and must see each change to a folder as a new one. */
function markChanged(fs: FileSystem, folder: string): void {
  lastChange += 1000;
  for (let at = folder; at; at = folderOf(at)) fs.utime(at, lastChange, lastChange);
}

export function writeFile(fs: FileSystem, path: string, data: Uint8Array | string): void {
  fs.mkdirTree(folderOf(path));
  // Renamed into place, so that the watcher sees a new file even within one millisecond.
  fs.writeFile("/tmp/incoming", data);
  fs.rename("/tmp/incoming", path);
  markChanged(fs, folderOf(path));
}

/** Also removes the folders that this leaves empty: an empty folder in mods/ is a broken mod. */
export function removeFile(fs: FileSystem, path: string): void {
  fs.unlink(path);
  let at = folderOf(path);
  for (; fs.readdir(at).length === 2; at = folderOf(at)) fs.rmdir(at);
  markChanged(fs, at);
}

function bytesAt(fs: FileSystem, path: string): Uint8Array | null {
  try {
    return fs.readFile(path);
  } catch {
    return null;
  }
}

/** Reports what the program changes under a folder, as soon as it returns to the browser. */
export function watchFolder(
  fs: FileSystem,
  folder: string,
  report: (changes: FileChange[]) => void,
): void {
  const touched = new Set<string>();
  function flush() {
    const paths = [...touched];
    touched.clear();
    report(paths.map((path) => [path.slice(folder.length + 1), bytesAt(fs, path)]));
  }
  function touch(path: string) {
    if (!path.startsWith(`${folder}/`)) return;
    if (touched.size === 0) queueMicrotask(flush);
    touched.add(path);
  }

  const { close, rename, unlink } = fs;
  fs.close = (stream) => {
    close(stream);
    if (stream.flags & WRITE_FLAGS) touch(stream.path);
  };
  fs.rename = (from, to) => {
    rename(from, to);
    touch(from);
    touch(to);
  };
  fs.unlink = (path) => {
    unlink(path);
    touch(path);
  };
}
