// Keeps a project, its editor and its running game in step.
import { byId, element } from "../runtime/dom";
import { Editor } from "./editor";
import { Game } from "./game";
import type { Line } from "./messages";
import { printLines } from "./output";
import { Problems } from "./problems";
import type { Project } from "./project";
import type { Source } from "./sources";
import { drawTabs } from "./tabs";
import type { Completion } from "./template";

/** A pause in the typing of this length is a save. */
const PAUSE_MS = 350;

export function say(text: string): void {
  printLines(byId("output"), [["stderr", text]]);
}

/** Shows a message in place of the game. */
export function cover(message: string, canRun: boolean): void {
  byId("cover").hidden = false;
  byId("progress").hidden = true;
  byId("message").textContent = message;
  byId("run").hidden = !canRun;
}

export class Playground {
  readonly project: Project;
  readonly editor: Editor;
  game: Game | undefined;
  private readonly problems = new Problems();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wasm: ArrayBuffer | undefined;
  private hasWarned = false;

  constructor(
    private readonly source: Source,
    completions: Completion[],
  ) {
    this.project = source.project;
    this.editor = new Editor({
      parent: byId("editor"),
      completions,
      onEdit: (path, text) => {
        this.project.edit(path, text);
        this.changed(PAUSE_MS);
      },
      onLeave: () => this.game?.focus(),
    });
    this.open(this.project.template.shown);
    addEventListener("pagehide", () => this.timer && this.keep());
  }

  /** Shows a file, or the main one if that file is gone. */
  open(wanted: string = this.editor.path): void {
    const texts = this.project.texts();
    const path = texts.has(wanted) ? wanted : this.project.template.main;
    this.editor.show(path, texts.get(path) ?? "");
    this.showProblems();
  }

  /** Call after any change to the project. */
  changed(delay = 0): void {
    // Browsers limit how often the address may change, so a link waits for the pause.
    if (!this.source.isShared) this.keep();
    this.drawFiles();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().catch((error) => say(`${error}`)), delay);
  }

  async start(wasm = this.wasm): Promise<void> {
    this.wasm = wasm;
    if (!wasm) return;
    const saves = await this.source.readSaves();
    // Last, so that they hold whatever was typed during the wait.
    const files = await this.project.files();
    this.game?.close();
    byId("output").replaceChildren();
    if (this.problems.drop()) this.showProblems();
    this.game = new Game({
      holder: byId("screen"),
      wasm,
      name: this.project.template.name,
      args: this.project.args(),
      files,
      saves,
      onLines: (lines) => this.hear(lines),
      onSave: (changes) => this.source.writeSaves(changes),
      onStart: () => this.started(),
      onLeave: () => this.editor.focus(),
      onEnd: (status) => this.ended(status),
    });
  }

  /** The game takes the keyboard only if the visitor has not put it elsewhere by now. */
  private started(): void {
    const isFree = document.activeElement?.matches("body, #run");
    byId("cover").hidden = true;
    if (isFree) this.game?.focus();
  }

  private ended(status: number): void {
    const wasPlaying = document.activeElement?.tagName === "IFRAME";
    const how = status === 0 ? "has ended" : `has ended with status ${status}`;
    cover(`The program ${how}. An edit runs it again.`, true);
    if (wasPlaying) byId("run").focus();
  }

  private keep(): void {
    try {
      this.source.keepChanges();
      this.hasWarned = false;
    } catch (error) {
      if (!this.hasWarned) say(`Your edits will not outlast a refresh, so download them. ${error}`);
      this.hasWarned = true;
    }
  }

  private async save(): Promise<void> {
    this.timer = undefined;
    if (this.source.isShared) this.keep();
    if (this.problems.drop("warning")) this.showProblems();
    if (this.game?.hasEnded) await this.start();
    else this.game?.update(await this.project.files());
  }

  private hear(lines: Line[]): void {
    printLines(byId("output"), lines);
    const texts = this.project.texts();
    const news = lines.filter(
      ([stream, text]) => stream === "stderr" && this.problems.read(text, (p) => texts.has(p)),
    );
    if (news.length > 0) this.showProblems();
  }

  private showProblems(): void {
    this.editor.mark(this.problems.all);
    const buttons = this.problems.all.slice(-3).map(({ path, line, severity, message }) => {
      const onclick = () => {
        this.open(path);
        this.editor.focus(line);
      };
      return element("button", { className: severity, onclick }, `${path}:${line}: ${message}`);
    });
    byId("problems").replaceChildren(...buttons);
    this.drawFiles();
  }

  private drawFiles(): void {
    const { project, editor, problems } = this;
    const tabs = [...project.texts().keys()].map((path) => ({
      path,
      isEdited: project.isEdited(path),
      hasError: problems.all.some((found) => found.path === path && found.severity === "error"),
    }));
    drawTabs(byId("tabs"), tabs, editor.path, (path) => this.open(path));
    byId("delete").hidden = !project.isAdded(editor.path);
    byId<HTMLButtonElement>("reset").disabled = !project.isChanged();
  }
}
