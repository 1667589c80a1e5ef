// The playground's buttons, switches and dialogs.
import { byId, element } from "../runtime/dom";
import { downloadProject } from "./archive";
import { toLink } from "./link";
import { type Playground, say } from "./playground";

function onClick(id: string, action: () => unknown): void {
  byId(id).onclick = async () => {
    try {
      await action();
    } catch (error) {
      say(`${error}`);
    }
  };
}

/** Opens a dialog. True if it was confirmed. */
function ask(id: string): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** Each of these buttons is one of graze's own keys, and can be held as the key can. */
function wireKeys(playground: Playground): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-code]")) {
    const { code = "", keyCode } = button.dataset;
    let isHeld = false;
    const hold = (isDown: boolean) => {
      if (isDown !== isHeld) playground.game?.key(code, Number(keyCode), isDown);
      isHeld = isDown;
    };
    const isPress = (event: KeyboardEvent) => event.key === "Enter" || event.key === " ";
    button.onpointerdown = () => hold(true);
    button.onpointerup = button.onpointerleave = button.onkeyup = button.onblur = () => hold(false);
    button.onkeydown = (event) => {
      if (isPress(event)) hold(true);
    };
    button.onclick = () => {
      if (playground.game?.hasEnded) playground.start();
      else if (code === "Backquote") playground.game?.focus();
    };
  }
}

function drawMods(playground: Playground): void {
  const { project } = playground;
  const switches = project.template.mods.map(({ name, about, texts }) => {
    const box = element("input", { type: "checkbox", checked: project.hasMod(name) });
    box.onchange = () => {
      project.switchMod(name, box.checked);
      playground.open(box.checked ? Object.keys(texts)[0] : undefined);
      playground.changed();
    };
    return element("label", { title: about }, box, name);
  });
  byId("mods").hidden = switches.length === 0;
  byId("mod-list").replaceChildren(...switches);
}

async function addFile(playground: Playground): Promise<void> {
  const input = byId<HTMLInputElement>("new-path");
  const check = () => input.setCustomValidity(playground.project.objectionTo(input.value) ?? "");
  input.value = "";
  input.oninput = check;
  check();
  if (!(await ask("add-dialog"))) return;
  const isMod = /^mods\/([^/]+|[^/]+\/mod)\.lua$/.test(input.value);
  const table = isMod ? "mod" : "module";
  const start = /\.lua$/i.test(input.value) ? `local ${table} = {}\n\nreturn ${table}\n` : "";
  playground.project.edit(input.value, start);
  playground.open(input.value);
  playground.changed();
  playground.editor.focus();
}

async function share(playground: Playground): Promise<void> {
  const field = byId<HTMLInputElement>("link");
  field.value = new URL(location.pathname + toLink(playground.project), location.href).href;
  const answer = ask("share-dialog");
  field.select();
  if (await answer) await navigator.clipboard.writeText(field.value);
}

export function wireControls(playground: Playground): void {
  const { project } = playground;
  wireKeys(playground);
  drawMods(playground);
  onClick("run", () => playground.start());
  onClick("add", () => addFile(playground));
  onClick("share", () => share(playground));
  onClick("download", () => downloadProject(project));
  onClick("full", async () => {
    await byId("screen").requestFullscreen();
    playground.game?.focus();
  });
  onClick("delete", async () => {
    if (!(await ask("delete-dialog"))) return;
    project.remove(playground.editor.path);
    playground.open();
    playground.changed();
  });
  onClick("reset", async () => {
    if (!(await ask("reset-dialog"))) return;
    project.reset();
    drawMods(playground);
    playground.open();
    playground.changed();
    await playground.start();
  });
}
