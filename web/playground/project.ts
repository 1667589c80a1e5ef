// A template with a visitor's changes: the files that the game runs on.
import { download } from "../runtime/download";
import type { Files } from "../runtime/files";
import { type Contents, TEXT_FILE, type Template } from "./template";

/** The page stands still while a scene loads, so an endless load must end soon. */
const LOAD_SECONDS = 5;

export interface Changes {
  /** The files that were edited or added. */
  texts: Record<string, string>;
  /** The bundled mods that are on. */
  mods: string[];
}

const PART = "[\\p{L}\\p{N}_][\\p{L}\\p{N}_ .-]{0,79}";
const PLAIN_PATH = new RegExp(`^${PART}(/${PART}){0,7}$`, "u");

/** Whether a path stays inside the project, on every system. */
export const isPlainPath = (path: unknown): path is string =>
  typeof path === "string" && PLAIN_PATH.test(path);

export class Project {
  private readonly edits: Map<string, string>;
  private readonly mods: Set<string>;
  private readonly assets = new Map<string, Uint8Array>();

  constructor(
    readonly template: Template,
    changes: Changes = { texts: {}, mods: [] },
  ) {
    this.edits = new Map(Object.entries(changes.texts));
    this.mods = new Set(changes.mods);
  }

  changes(): Changes {
    return { texts: Object.fromEntries(this.edits), mods: [...this.mods] };
  }

  /** By path, in the order of the editor's tabs. */
  texts(): Map<string, string> {
    const texts = new Map(this.parts().flatMap((part) => Object.entries(part.texts)));
    // The edits to a mod that is off wait until it is on again.
    for (const [path, text] of this.edits)
      if (texts.has(path) || this.original(path) === undefined) texts.set(path, text);
    return texts;
  }

  async files(): Promise<Files> {
    const wanted = this.parts().flatMap((part) => Object.entries(part.assets));
    const load = async ([path, url]: [string, string]): Promise<[string, Uint8Array]> => {
      const bytes = this.assets.get(url) ?? new Uint8Array(await download(url));
      this.assets.set(url, bytes);
      return [path, bytes];
    };
    const assets = await Promise.all(wanted.map(load));
    return new Map<string, Uint8Array | string>([...assets, ...this.texts()]);
  }

  /** The command line that runs it. */
  args(): string[] {
    const { main } = this.template;
    return /_test\.lua$/i.test(main)
      ? ["test", main, "--update"]
      : [main, "--load-limit", `${LOAD_SECONDS}`];
  }

  edit(path: string, text: string): void {
    if (text === this.original(path)) this.edits.delete(path);
    else this.edits.set(path, text);
  }

  /** Why a new file cannot have this path, if it cannot. */
  objectionTo(path: string): string | undefined {
    if (!isPlainPath(path)) return "Use letters, digits, - and _, with / between folders.";
    if (!TEXT_FILE.test(path)) return "The name must end in .lua, or as another text file's does.";
    const taken = [...this.edits.keys(), ...this.all().flatMap((part) => Object.keys(part.texts))];
    const folder = `${path.toLowerCase()}/`;
    const clashes = (other: string) => other.startsWith(folder) || folder.startsWith(other);
    const clash = taken.find((other) => clashes(`${other.toLowerCase()}/`));
    return clash && `There is already a file ${clash}.`;
  }

  isEdited = (path: string) => this.edits.has(path);
  isAdded = (path: string) => this.original(path) === undefined;
  isChanged = () => this.edits.size + this.mods.size > 0;
  hasMod = (name: string) => this.mods.has(name);

  remove(path: string): void {
    this.edits.delete(path);
  }

  switchMod(name: string, isOn: boolean): void {
    if (isOn) this.mods.add(name);
    else this.mods.delete(name);
  }

  reset(): void {
    this.edits.clear();
    this.mods.clear();
  }

  private all(): Contents[] {
    return [this.template, ...this.template.mods];
  }

  private parts(): Contents[] {
    return [this.template, ...this.template.mods.filter((mod) => this.mods.has(mod.name))];
  }

  private original(path: string): string | undefined {
    return this.all().find((part) => Object.hasOwn(part.texts, path))?.texts[path];
  }
}
