// The front page.
import type { Template } from "../playground/template";
import { highlight } from "./highlight";
import { html, page } from "./html";
import type { Output } from "./output";
import { readText } from "./templates";

const PROMISES = [
  ["Right answers", "Overlap tests give what rational arithmetic would, for any two shapes."],
  ["No snags", "A body passes through nothing at any speed, and catches on no seam."],
  ["Crowds and crates", "Hordes of solid enemies, and rigid bodies with joints, in one world."],
  ["No mistake costs the game", "An error or an endless loop is rolled back. Fix it, and play on."],
];

const GLIMPSE = `function scene.update(state)
  local x, y = graze.input.pointer()
  local ball = state.ball
  -- Slides round whatever is in the way.
  state.world:move(ball, x - ball.x, y - ball.y)
end
`;

/** The desktop gallery's cards, in its order. */
function cards(scenes: Template[]): { scene: Template; about: string }[] {
  const source = readText("scripts/scenes/gallery/main.lua");
  const found = [...source.matchAll(/^ {2}\{ "([\w-]+)", "(.*)" \},$/gm)];
  const missing = scenes.find(({ id }) => !found.some(([, name]) => name === id));
  if (missing) throw new Error(`the gallery has no card for ${missing.id}`);
  return found.flatMap(([, name, about = ""]) =>
    scenes.filter(({ id }) => id === name).map((scene) => ({ scene, about })),
  );
}

export function galleryPage(output: Output, scenes: Template[]): string {
  const all = cards(scenes);
  const items = all.map(
    ({ scene: { id }, about }) => html`<li><a href="play.html?scene=${id}">
      <img src="${output.asset(`scripts/scenes/gallery/${id}.png`)}" alt="" width="396" height="238">
      <strong>${id}</strong><span>${about}</span></a></li>`,
  );
  const promises = PROMISES.map(([name = "", text = ""]) => html`<li><h3>${name}</h3>${text}</li>`);
  const body = html`<main id="content">
  <section class="hero">
    <div>
      <h1>Exact 2D collision,<br>scripted in Lua, <em>edited live</em></h1>
      <p>Pick a game, and type in its code while you play. Rewind it, mod it, then take it home: it runs the same on the desktop.</p>
      <p class="actions">
        <a class="button primary" href="play.html?scene=${all[0]?.scene.id ?? ""}">Open the playground</a>
        <a class="button" href="manual/tutorial.html">Make a game</a>
      </p>
    </div>
    <pre><code>${highlight(GLIMPSE)}</code></pre>
  </section>
  <h2>Play, then edit</h2>
  <ul class="cards">${items}</ul>
  <h2>What graze promises</h2>
  <ul class="promises">${promises}</ul>
</main>
<footer>graze is under the MIT licence. <a href="LICENSES.txt">The licences of all that runs here</a></footer>`;
  return page({
    title: "graze: exact 2D collision, edited live",
    section: "Gallery",
    root: "",
    body,
  });
}
