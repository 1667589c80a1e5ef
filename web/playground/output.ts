// What the game prints, and what graze says.
import { element } from "../runtime/dom";
import { type Line, MAX_LINES } from "./messages";

export function printLines(log: HTMLElement, lines: Line[]): void {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  for (const [stream, text] of lines.slice(-MAX_LINES)) {
    const kind = stream === "stdout" ? "" : text.startsWith("graze: ") ? "note" : "error";
    log.append(element("div", { className: kind }, text));
  }
  while (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
