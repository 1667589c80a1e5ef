// The README and docs/, as the site's manual.
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";
import type { Template } from "../playground/template";
import { highlight } from "./highlight";
import { Html, html, page } from "./html";
import type { Output } from "./output";
import { Samples } from "./samples";
import { contentsOf, readText } from "./templates";

const README = "README.md";

const addressOf = (file: string) =>
  file === README ? "index.html" : `${basename(file, ".md")}.html`;

function titleOf(file: string): string {
  const heading = /^# (.*)/.exec(readText(file))?.[1] ?? file;
  return file === README ? "Overview" : heading.replace(/:.*/, "").replaceAll("`", "");
}

/** In the order of the README's table of pages. */
function pages(): string[] {
  const readme = readText(README);
  const files = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  return [README, ...files.sort((a, b) => readme.lastIndexOf(a) - readme.lastIndexOf(b))];
}

function render(output: Output, file: string, samples: Samples): { body: Html; sections: Html[] } {
  function rewrite(link: string): string {
    const [path = "", anchor] = link.split("#");
    if (path === "" || /^\w+:/.test(path)) return link;
    const target = join(dirname(file), path);
    const address = target.endsWith(".md") ? addressOf(target) : `../${output.asset(target)}`;
    return anchor ? `${address}#${anchor}` : address;
  }

  const markdown = new MarkdownIt();
  const { rules } = markdown.renderer;
  rules.table_open = () => '<div class="table" tabindex="0"><table>';
  rules.table_close = () => "</table></div>";
  rules.fence = (tokens, at) => {
    const { content = "", info } = tokens[at] ?? {};
    if (info !== "lua") return html`<pre><code>${content}</code></pre>`.text;
    const link = html`<a href="../play.html?scene=${samples.add(content)}">Open in the playground</a>`;
    return html`<div class="sample"><pre><code>${highlight(content)}</code></pre>${link}</div>`
      .text;
  };

  const tokens = markdown.parse(readText(file), {});
  const slugger = new GithubSlugger();
  const sections: Html[] = [];
  tokens.forEach((token, at) => {
    for (const child of token.children ?? [])
      for (const name of ["href", "src"]) {
        const link = child.attrGet(name);
        if (link) child.attrSet(name, rewrite(`${link}`));
      }
    if (token.type !== "heading_open") return;
    const text = (tokens[at + 1]?.children ?? []).map((child) => child.content).join("");
    const id = slugger.slug(text);
    token.attrSet("id", id);
    if (token.tag === "h2") sections.push(html`<li><a href="#${id}">${text}</a></li>`);
  });
  return { body: new Html(markdown.renderer.render(tokens, markdown.options, {})), sections };
}

/** Writes the pages, and gives their samples. */
export function writeManual(output: Output): Template[] {
  const stock = contentsOf(output, "tests/fixtures/samples", "");
  const files = pages();
  return files.flatMap((file) => {
    const samples = new Samples(titleOf(file), stock);
    const { body, sections } = render(output, file, samples);
    const links = files.map((other) =>
      other === file
        ? html`<li><a href="${addressOf(other)}" aria-current="page">${titleOf(other)}</a><ul>${sections}</ul></li>`
        : html`<li><a href="${addressOf(other)}">${titleOf(other)}</a></li>`,
    );
    const both = html`<div class="columns"><nav aria-label="Manual"><ul>${links}</ul></nav><main id="content">${body}</main></div>`;
    const title = `${titleOf(file)} · graze`;
    output.write(
      `manual/${addressOf(file)}`,
      page({ title, section: "Manual", root: "../", body: both }),
    );
    return samples.templates;
  });
}
