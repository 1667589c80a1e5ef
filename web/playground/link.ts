// A project as the part of an address after "#". Format 1 is "share=1." and then JSON, deflated, in
// URL-safe base 64. It holds every text file, so that it outlives changes to the bundled scenes.
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { type Changes, isPlainPath, type Project } from "./project";

export interface Shared extends Changes {
  /** The template that supplies the pictures and the sounds. */
  id: string;
  name: string;
  main: string;
}

const PREFIX = "#share=";
const MAX_BYTES = 4 << 20;
const MAX_FILES = 500;
const TOO_LARGE = `A link holds at most ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB of text.`;
const DAMAGED = "This link is damaged, or was cut short.";

export const isLink = (hash: string) => hash.startsWith(PREFIX);

export function toLink(project: Project): string {
  const { id, name, main } = project.template;
  const texts = project.texts();
  const shared: Shared = { ...project.changes(), id, name, main, texts: Object.fromEntries(texts) };
  const bytes = strToU8(JSON.stringify(shared));
  if (bytes.length > MAX_BYTES || texts.size > MAX_FILES) throw new Error(TOO_LARGE);
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  return `${PREFIX}1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Piece by piece, so that a small link cannot unpack to gigabytes. */
function inflate(packed: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  const stream = new Inflate((piece, isLast) => {
    size += piece.length;
    if (size > MAX_BYTES) throw new RangeError(TOO_LARGE);
    text += decoder.decode(piece, { stream: !isLast });
  });
  for (let at = 0; at < packed.length; at += 1024)
    stream.push(packed.subarray(at, at + 1024), at + 1024 >= packed.length);
  return text;
}

function isShared(value: Partial<Shared> | null): value is Shared {
  const { id, name, main, mods, texts } = value ?? {};
  const isName = (word: unknown) => isPlainPath(word) && !word.includes("/");
  return (
    isName(id) &&
    isName(name) &&
    isPlainPath(main) &&
    Array.isArray(mods) &&
    mods.every(isName) &&
    typeof texts?.[main] === "string" &&
    Object.entries(texts).every(([path, text]) => isPlainPath(path) && typeof text === "string")
  );
}

export function fromLink(hash: string): Shared {
  const [version, base64 = ""] = hash.slice(PREFIX.length).split(".");
  if (version !== "1")
    throw new Error(/^\d+$/.test(version ?? "") ? "This link needs a newer graze." : DAMAGED);
  let value: Partial<Shared> | null;
  try {
    const packed = strToU8(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), true);
    value = JSON.parse(inflate(packed));
  } catch (error) {
    throw new Error(error instanceof RangeError ? TOO_LARGE : DAMAGED);
  }
  if (!isShared(value)) throw new Error(DAMAGED);
  if (Object.keys(value.texts).length > MAX_FILES) throw new Error(TOO_LARGE);
  return value;
}
