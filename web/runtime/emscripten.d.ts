/** The script that Emscripten writes beside graze.wasm, as far as it is used here. */
declare module "graze-wasm" {
  export interface FileSystem {
    chdir(path: string): void;
    close(stream: { path: string; flags: number }): void;
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    rename(from: string, to: string): void;
    rmdir(path: string): void;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    utime(path: string, accessed: number, modified: number): void;
    writeFile(path: string, data: Uint8Array | string): void;
  }

  export interface Settings {
    canvas: HTMLCanvasElement;
    wasmBinary: ArrayBuffer;
    stdin(): null;
    print(line: string): void;
    printErr(line: string): void;
    onEnd(status: number): void;
    onAbort(reason: unknown): void;
  }

  export interface Module {
    FS: FileSystem;
    HEAPU8: Uint8Array;
    callMain(args: string[]): void;
    ccall(name: string, result: null, types: string[], args: unknown[]): void;
  }

  export default function instantiate(settings: Settings): Promise<Module>;
}
