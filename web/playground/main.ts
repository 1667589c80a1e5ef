// The playground's page: opens the project that the address names.
import { byId } from "../runtime/dom";
import { download } from "../runtime/download";
import { wireControls } from "./controls";
import { cover, Playground, say } from "./playground";
import { fetchJson, openSource } from "./sources";
import type { Completion } from "./template";

async function main(): Promise<void> {
  const progress = byId<HTMLProgressElement>("progress");
  const count = (bytes: number) => {
    progress.value += bytes;
  };
  async function openEditor(): Promise<Playground> {
    const [source, completions] = await Promise.all([
      openSource(say),
      fetchJson<Completion[]>("completions.json"),
    ]);
    const { title, about } = source.project.template;
    document.title = `${title} · graze`;
    byId("title").textContent = title;
    byId("about").textContent = about;
    const playground = new Playground(source, completions);
    wireControls(playground);
    return playground;
  }
  const [playground, wasm] = await Promise.all([openEditor(), download("graze.wasm", count)]);
  await playground.start(wasm);
}

// A link pasted over this one changes only the part after "#", which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
main().catch((error) => cover(error instanceof Error ? error.message : `${error}`, false));
