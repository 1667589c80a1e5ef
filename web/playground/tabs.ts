// The row of files above the editor.
import { element } from "../runtime/dom";

export interface Tab {
  path: string;
  isEdited: boolean;
  hasError: boolean;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function drawTabs(
  row: HTMLElement,
  tabs: Tab[],
  chosen: string,
  choose: (path: string) => void,
): void {
  const hadFocus = row.contains(document.activeElement);
  const buttons = tabs.map(({ path, isEdited, hasError }, index) => {
    const isChosen = path === chosen;
    const button = element("button", { tabIndex: isChosen ? 0 : -1 }, path);
    button.setAttribute("role", "tab");
    button.setAttribute("aria-selected", `${isChosen}`);
    button.title = hasError ? "has an error" : isEdited ? "edited" : "";
    button.classList.toggle("edited", isEdited);
    button.classList.toggle("failing", hasError);
    button.onclick = () => choose(path);
    button.onkeydown = (event) => {
      const step = STEPS[event.key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (next) choose(next.path);
    };
    return button;
  });
  row.replaceChildren(...buttons);
  if (hadFocus) buttons.find((button) => button.tabIndex === 0)?.focus();
}
