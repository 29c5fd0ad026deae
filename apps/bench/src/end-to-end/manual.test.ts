import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "#test-support";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/README.md`),
].map((page) => join(ROOT, page));

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  if (!anchor || !existsSync(target)) return existsSync(target);
  return anchorsOf(target.endsWith(".md") ? target : join(target, "README.md")).includes(anchor);
}

it("every link within the manual leads to a file and a heading", () => {
  const links = PAGES.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => [page, link]),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, link]) => !leadsSomewhere(page, link))).toEqual([]);
});
