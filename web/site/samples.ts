// The manual's samples, as templates for the playground.
import type { Contents, Template } from "../playground/template";
import { digest } from "./output";

/**
 * The samples of one page, in order. One whose first line names a file joins a folder that the
 * page shares, so a page can build up a game: the same rule by which the tests run them.
 */
export class Samples {
  readonly templates: Template[] = [];
  private readonly folder: Record<string, string> = {};

  constructor(
    private readonly title: string,
    /** The pictures, sounds and maps that samples may use. */
    private readonly stock: Contents,
  ) {}

  /** Gives the template's id, which changes with the sample so that no edit outlives it. */
  add(source: string): string {
    const file = /^-- ([\w/.-]+\.lua)/.exec(source)?.[1];
    const shown = file ?? "main.lua";
    const own = Object.assign(file ? this.folder : {}, { [shown]: source });
    const isMod = /^mods\/|mod\.lua$/.test(shown) && "main.lua" in own;
    const sources = Object.values(own).join("\n");
    const isUsed = ([path]: [string, string]) => sources.includes(path);
    const id = `sample-${digest(shown + sources)}`;
    this.templates.push({
      id,
      name: "sample",
      title: "A sample",
      about: `From the manual: ${this.title}.`,
      main: isMod ? "main.lua" : shown,
      shown,
      texts: { ...own, ...Object.fromEntries(Object.entries(this.stock.texts).filter(isUsed)) },
      assets: this.stock.assets,
      mods: [],
    });
    return id;
  }
}
