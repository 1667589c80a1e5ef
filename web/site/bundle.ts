// Joins an entry file and all that it imports.
import { resolve } from "node:path";
import { buildSync } from "esbuild";

export interface Bundle {
  text: string;
  /** The folders of the npm packages that went in. */
  packages: string[];
}

export function bundle(entry: string, wasmScript: string): Bundle {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    alias: { "graze-wasm": resolve(wasmScript) },
    external: ["*.ttf"],
    bundle: true,
    minify: true,
    target: "es2020",
    write: false,
    metafile: true,
    logLevel: "warning",
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return { text: outputFiles[0]?.text ?? "", packages: [...new Set(packages)].sort() };
}
