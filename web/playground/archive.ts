// A project as a zip, which graze on the desktop runs as it is, or unpacked.
import { strToU8, zipSync } from "fflate";
import { element } from "../runtime/dom";
import type { Project } from "./project";

export async function downloadProject(project: Project): Promise<void> {
  const { name } = project.template;
  const entries = [...(await project.files())].map(([path, data]) => [
    `${name}/${path}`,
    typeof data === "string" ? strToU8(data) : data,
  ]);
  const zip = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  element("a", { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
