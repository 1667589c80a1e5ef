// Pages as text, and what they all share.
import MarkdownIt from "markdown-it";

const { escapeHtml } = new MarkdownIt().utils;

export class Html {
  constructor(readonly text: string) {}
}

type Piece = Html | string | number | Piece[];

function textOf(piece: Piece): string {
  if (Array.isArray(piece)) return piece.map(textOf).join("");
  return piece instanceof Html ? piece.text : escapeHtml(`${piece}`);
}

/** A template whose values are escaped, unless they are Html already. */
export function html(strings: TemplateStringsArray, ...pieces: Piece[]): Html {
  return new Html(String.raw({ raw: strings }, ...pieces.map(textOf)));
}

/** The centres are 39 apart, so the circles just touch. */
export const LOGO = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -8 76 76" aria-hidden="true"><circle cx="24" cy="36" r="24" fill="#eef1f8"/><circle cx="60" cy="21" r="15" fill="#ff6b6b"/></svg>`;

const SECTIONS = [
  ["Gallery", "index.html"],
  ["Playground", "play.html"],
  ["Manual", "manual/index.html"],
] as const;

export interface Page {
  title: string;
  section: (typeof SECTIONS)[number][0];
  /** The way from the page up to the site's root. */
  root: string;
  body: Html;
}

export function page({ title, section, root, body }: Page): string {
  const links = SECTIONS.map(
    ([name, path]) =>
      html`<a href="${root}${path}" aria-current="${`${name === section}`}">${name}</a>`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="Exact 2D collision, scripted in Lua, edited live.">
<title>${title}</title>
<link rel="icon" href="${root}logo.svg">
<link rel="stylesheet" href="${root}style.css">
<body class="${section.toLowerCase()}">
<a class="skip" href="#content">Skip to the content</a>
<header>
  <a class="brand" href="${root}index.html">${LOGO}graze</a>
  <nav aria-label="Site">${links}</nav>
</header>
${body}
</body>
</html>
`.text;
}
