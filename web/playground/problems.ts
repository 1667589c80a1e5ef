// The errors and warnings that graze has printed and that still stand, by file and line.

export interface Problem {
  path: string;
  line: number;
  severity: "error" | "warning";
  message: string;
}

const POSITION = /([^:]+):(\d+): (.*)$/;

export class Problems {
  all: Problem[] = [];

  /** Takes a line of stderr. True if that changed anything. */
  read(text: string, isFile: (path: string) => boolean): boolean {
    if (text.startsWith("graze: reloaded")) return this.drop("error");
    const [, place = "", line, message = ""] = POSITION.exec(text) ?? [];
    // A path may hold spaces, so it is the longest end of the words before it that names a file.
    const words = place.split(" ");
    const path = words.map((_, at) => words.slice(at).join(" ").replace(/^\.\//, "")).find(isFile);
    if (!path || text.startsWith("\t")) return false;
    const severity = text.startsWith("graze: ") ? "warning" : "error";
    if (severity === "error") this.drop("error");
    this.all.push({ path, line: Number(line), severity, message });
    return true;
  }

  drop(severity?: Problem["severity"]): boolean {
    const count = this.all.length;
    this.all = this.all.filter((problem) => severity && problem.severity !== severity);
    return this.all.length !== count;
  }
}
