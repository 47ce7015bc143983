// Turns README.md and docs/*.md into the site's docs/ folder.
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { escapeHtml, renderMarkdown } from "./markdown.mjs";
import { inRoot } from "./shell.mjs";

/** The menu. A page that is not named here goes under "More". */
const SECTIONS = {
  Start: ["index", "tutorial"],
  "Machines and scenes": ["tables", "expressions", "scenes", "built-ins"],
  Playground: ["editor", "diagram", "scene-editor", "drafts", "debugging", "embedding", "browsers"],
  "Your game": ["your-game", "packaging", "api", "inspector", "formats", "command-line"],
  "The project": ["speed", "architecture", "changelog"],
};

/** @typedef {{ name: string, source: string, title: string, html: string, outline: { id: string, text: string }[] }} Page */

/** @param {string} source */
const nameOf = (source) => (source === "README.md" ? "index" : posix.basename(source, ".md").toLowerCase());

/** @param {string} file */
const output = (file) => inRoot("www/dist/docs", file);

/** @param {string} styles */
export function buildDocs(styles) {
  mkdirSync(output(""), { recursive: true });
  const manual = readdirSync(inRoot("docs")).flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : []));
  const sources = ["README.md", ...manual, "CHANGELOG.md"].filter((source) => existsSync(inRoot(source)));
  const pages = sources.map((source) => {
    const page = renderMarkdown(readFileSync(inRoot(source), "utf8"), (href) => addressOf(href, source, sources));
    return { ...page, source, name: nameOf(source) };
  });
  for (const page of pages) writeFileSync(output(`${page.name}.html`), layOut(page, pages));

  writeFileSync(output("docs.css"), styles);
  cpSync(inRoot("www/src/playground/app/logo.svg"), output("logo.svg"));
}

/**
 * Where a link that works in the repository leads on the site. A file that is linked to is copied there.
 * @param {string} href
 * @param {string} from
 * @param {string[]} sources
 * @returns {string | undefined} Undefined for a folder, which a static host can't list.
 */
function addressOf(href, from, sources) {
  if (/^(#|[a-z]+:)/.test(href)) return href;
  const [, relative = "", anchor = ""] = /^([^#]*)(.*)$/.exec(href) ?? [];
  const target = posix.join(posix.dirname(from), decodeURI(relative));
  if (sources.includes(target)) return `${nameOf(target)}.html${anchor}`;
  if (target === "www/sample/index.html") return "../sample/index.html";
  // A link to nothing is left for the docs test to report.
  if (!existsSync(inRoot(target))) return href;
  if (statSync(inRoot(target)).isDirectory()) return undefined;
  // Source files get an ending that makes every host show them as text.
  const copy = `files/${target.replace(/^\./, "")}${/\.(png|jpe?g|gif|webp|svg|json)$/.test(target) ? "" : ".txt"}`;
  cpSync(inRoot(target), output(copy));
  return copy;
}

/**
 * @param {Page} current
 * @param {Page[]} pages
 */
function menu(current, pages) {
  const placed = Object.values(SECTIONS).flat();
  const others = pages.map(({ name }) => name).filter((name) => !placed.includes(name));
  /** @param {Page} page */
  const item = (page) => {
    const title = page.name === "index" ? "Overview" : escapeHtml(page.title);
    return `<li><a href="${page.name}.html"${page === current ? ' aria-current="page"' : ""}>${title}</a></li>`;
  };
  return Object.entries({ ...SECTIONS, More: others })
    .map(([section, names]) => {
      const items = names.flatMap((name) => pages.filter((page) => page.name === name)).map(item);
      return items.length > 0 ? `<p>${section}</p><ul>${items.join("")}</ul>` : "";
    })
    .join("\n");
}

/**
 * @param {Page} page
 * @param {Page[]} pages
 */
function layOut(page, pages) {
  const outline = page.outline.map(({ id, text }) => `<li><a href="#${id}">${escapeHtml(text)}</a></li>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.name === "index" ? "Stateyard docs" : `${escapeHtml(page.title)} · Stateyard`}</title>
<link rel="icon" href="logo.svg">
<link rel="stylesheet" href="docs.css">
<script defer src="../embed.js"></script>
</head>
<body>
<header>
<a class="brand" href="index.html"><img src="logo.svg" alt="" width="24" height="24">Stateyard</a>
<a class="to-pages" href="#pages">Pages</a>
<a href="../index.html">Playground</a>
</header>
<main>${page.html}</main>
<nav id="pages" aria-label="Pages">${menu(page, pages)}</nav>
${outline.length > 1 ? `<nav id="outline" aria-label="On this page"><p>On this page</p><ul>${outline.join("")}</ul></nav>` : ""}
</body>
</html>
`;
}
