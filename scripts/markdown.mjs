// Markdown as GitHub shows it, and two additions that become live embeds on the site: a paragraph that is only a link
// to an example, and a fence marked `json live`. Either takes options: the link as its title, the fence after `live`.
import highlighter from "highlight.js/lib/common";
import { Marked, Renderer } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {string} markdown
 * @param {(href: string) => string | undefined} addressOf Where a link leads on the site, if anywhere.
 */
export function renderMarkdown(markdown, addressOf) {
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      code({ text, lang = "" }) {
        const [language = "", mark, ...options] = lang.split(/\s+/);
        const code = highlighter.getLanguage(language)
          ? highlighter.highlight(text, { language }).value
          : escapeHtml(text);
        const listing = `<pre tabindex="0"><code>${code}</code></pre>\n`;
        if (mark !== "live") return listing;
        return listing + embed(options, `<script type="application/json">${text.replaceAll("<", "\\u003c")}</script>`);
      },
      paragraph({ tokens: [link, ...rest] }) {
        const example = link?.type === "link" && rest.length === 0 && /examples\/(\w+)\.json$/.exec(link.href)?.[1];
        return example ? embed([`example=${example}`, ...(link.title?.split(/\s+/) ?? [])], "") : false;
      },
      link(token) {
        const href = addressOf(token.href);
        return href ? Renderer.prototype.link.call(this, { ...token, href }) : this.parser.parseInline(token.tokens);
      },
      image(token) {
        return Renderer.prototype.image.call(this, { ...token, href: addressOf(token.href) ?? "" });
      },
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>\n`;
      },
    },
  });
  const html = marked.parse(markdown, { async: false });
  const headings = getHeadingList();
  return {
    html,
    title: headings[0]?.raw ?? "Stateyard",
    outline: headings.filter(({ level }) => level === 2).map(({ id, raw }) => ({ id, text: raw })),
  };
}

/**
 * @param {string[]} options Each like `panels=canvas,diagram`.
 * @param {string} content
 */
function embed(options, content) {
  const attributes = options.map((option) => ` ${escapeHtml(option).replace("=", '="')}"`).join("");
  return `<stateyard-embed${attributes}>${content}</stateyard-embed>\n`;
}
