// A scene or a sample as the site serves it, before any edit.

export interface Contents {
  texts: Record<string, string>;
  /** The address of each file that is not text. */
  assets: Record<string, string>;
}

export interface ModTemplate extends Contents {
  name: string;
  about: string;
}

export interface Template extends Contents {
  id: string;
  /** Of the game's folder: mods know a scene by it. */
  name: string;
  title: string;
  about: string;
  /** The file that runs, and the one that the editor shows first. */
  main: string;
  shown: string;
  mods: ModTemplate[];
}

export interface Completion {
  /** What stands before the name: "draw." or, for any method, ":". */
  prefix: string;
  label: string;
  detail: string;
  info: string;
}

export const TEXT_FILE = /\.(lua|tmx|tsx|tx|tmj|tsj|tj|json|world|txt|csv|md)$/i;
