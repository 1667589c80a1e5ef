// Where a project comes from, and where its changes go: the visitor's own, or a stranger's link.
import { download } from "../runtime/download";
import type { FileChange, Files } from "../runtime/files";
import { SaveStore } from "../runtime/save_store";
import { fromLink, isLink, toLink } from "./link";
import { type Changes, Project } from "./project";
import type { Template } from "./template";

export interface Source {
  project: Project;
  isShared: boolean;
  /** Makes the changes outlast a refresh. Throws if it cannot. */
  keepChanges(): void;
  readSaves(): Promise<Files>;
  writeSaves(changes: FileChange[]): void;
}

export async function fetchJson<T>(url: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await download(url)));
}

const fetchTemplate = (id: string) =>
  fetchJson<Template>(`projects/${encodeURIComponent(id)}.json`);

function storedChanges(key: string, warn: (text: string) => void): Changes | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch (error) {
    warn(`Your earlier edits cannot be read: ${error}`);
    return undefined;
  }
}

async function openOwn(id: string, warn: (text: string) => void): Promise<Source> {
  const template = await fetchTemplate(id).catch((error) => {
    throw new Error(`There is no scene or sample '${id}' here (${error.message}).`);
  });
  const key = `graze edits 1: ${id}`;
  const project = new Project(template, storedChanges(key, warn));
  const store = new SaveStore(`graze playground: ${id}`, warn);
  return {
    project,
    isShared: false,
    // Not IndexedDB: this is on its way to the disk before the game has seen the edit.
    keepChanges: () =>
      project.isChanged()
        ? localStorage.setItem(key, JSON.stringify(project.changes()))
        : localStorage.removeItem(key),
    readSaves: () => store.read(),
    writeSaves: (changes) => store.write(changes),
  };
}

/** It is given nothing of the visitor's, and keeps its edits in the address alone. */
async function openShared(hash: string): Promise<Source> {
  const { id, name, main, mods, texts } = fromLink(hash);
  const base = await fetchTemplate(id).catch(
    (): Pick<Template, "assets" | "mods"> => ({ assets: {}, mods: [] }),
  );
  const isOfMod = (path: string) =>
    base.mods.some((mod) => mods.includes(mod.name) && Object.hasOwn(mod.texts, path));
  const ownTexts = Object.fromEntries(Object.entries(texts).filter(([path]) => !isOfMod(path)));
  const about =
    "From a link. It cannot see your own edits or saves. Its edits stay in the address.";
  const template = { ...base, id, name, title: name, about, main, shown: main, texts: ownTexts };
  const project = new Project(template, { mods, texts: {} });
  for (const [path, text] of Object.entries(texts)) project.edit(path, text);
  const saves: Files = new Map();
  return {
    project,
    isShared: true,
    keepChanges: () => history.replaceState(null, "", toLink(project)),
    readSaves: async () => saves,
    writeSaves(changes) {
      for (const [path, bytes] of changes)
        if (bytes) saves.set(path, bytes);
        else saves.delete(path);
    },
  };
}

export function openSource(warn: (text: string) => void): Promise<Source> {
  return isLink(location.hash)
    ? openShared(location.hash)
    : openOwn(new URLSearchParams(location.search).get("scene") ?? "circles", warn);
}
