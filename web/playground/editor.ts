// The editor: one CodeMirror view, and a document with its own undo history for each file.
import type { CompletionContext } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { Problem } from "./problems";
import type { Completion } from "./template";

export interface EditorOptions {
  parent: HTMLElement;
  completions: Completion[];
  onEdit(path: string, text: string): void;
  onLeave(): void;
}

function completer(completions: Completion[]) {
  return (context: CompletionContext) => {
    const before = context.matchBefore(/\w+[.:]\w*/);
    const [, owner, mark, start = ""] = /(\w+)([.:])(\w*)/.exec(before?.text ?? "") ?? [];
    const prefix = mark === ":" ? mark : `${owner}.`;
    const options = completions.filter((completion) => completion.prefix === prefix);
    return before && { from: context.pos - start.length, options, validFor: /^\w*$/ };
  };
}

export class Editor {
  path = "";
  private readonly view: EditorView;
  private readonly documents = new Map<string, EditorState>();

  constructor(private readonly options: EditorOptions) {
    this.view = new EditorView({ parent: options.parent });
  }

  show(path: string, text: string): void {
    this.documents.set(this.path, this.view.state);
    this.path = path;
    const kept = this.documents.get(path);
    const fresh = EditorState.create({ doc: text, extensions: this.extensions(path) });
    this.view.setState(kept?.doc.eq(fresh.doc) ? kept : fresh);
  }

  mark(problems: Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems
      .filter((problem) => problem.path === this.path)
      .map(({ line, severity, message }) => {
        const { from, to, text } = this.line(line);
        return { from: from + text.length - text.trimStart().length, to, severity, message };
      });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  focus(line?: number): void {
    if (line) {
      const anchor = this.line(line).from;
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      this.view.dispatch({ selection: { anchor }, effects });
    }
    this.view.focus();
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  private language(path: string): Extension {
    if (/\.(tmx|tsx|tx)$/i.test(path)) return StreamLanguage.define(xml);
    if (!/\.lua$/i.test(path)) return [];
    const language = StreamLanguage.define(lua);
    return [language, language.data.of({ autocomplete: completer(this.options.completions) })];
  }

  private extensions(path: string): Extension {
    const { onEdit, onLeave } = this.options;
    const leave = () => {
      onLeave();
      return true;
    };
    return [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: leave }])),
      // Every edit is saved already, but the habit should not open the browser's dialog.
      keymap.of([indentWithTab, { key: "Mod-s", run: () => true }]),
      basicSetup,
      lintGutter(),
      this.language(path),
      syntaxHighlighting(classHighlighter),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "keys" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(path, update.state.doc.toString());
      }),
    ];
  }
}
