import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useMachine } from "../../editor/model/machine.ts";
import { useSession } from "../model/session.ts";
import { StateChip } from "../../editor/fields/StateChip.tsx";
import "./stage.css";

/** Some Markdown takes quadratic time to read, and a scene is untrusted. Longer lessons are shown as they are written. */
const LONGEST_FORMATTED = 20_000;
const DEEPEST = 24;

/** The scene's lesson. Its Markdown becomes a fixed set of elements: HTML stays text, and images are never fetched. */
export function Lesson(): JSX.Element | null {
  const { lesson } = useSession().document.value.value;
  const content = useMemo(() => (typeof lesson === "string" ? format(lesson) : null), [lesson]);
  return lesson ? <div class="lesson">{content}</div> : null;
}

function format(markdown: string): ComponentChildren {
  const plain = <p class="as-written">{markdown}</p>;
  if (markdown.length > LONGEST_FORMATTED) return plain;
  try {
    return elements(Lexer.lex(markdown), 0);
  } catch {
    // The lexer recurses, and thousands of nested quotes overflow its stack.
    return plain;
  }
}

function elements(tokens: Token[], depth: number): ComponentChildren {
  return tokens.map((token) => (depth > DEEPEST ? token.raw : element(token as MarkedToken, depth)));
}

function element(token: MarkedToken, depth: number): ComponentChildren {
  const inside = (tokens: Token[]): ComponentChildren => elements(tokens, depth + 1);
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "text":
      return token.tokens ? inside(token.tokens) : token.text;
    case "escape":
    case "image":
      return token.text;
    case "paragraph":
      return <p>{inside(token.tokens)}</p>;
    case "heading":
      return <h2>{inside(token.tokens)}</h2>;
    case "blockquote":
      return <blockquote>{inside(token.tokens)}</blockquote>;
    case "strong":
    case "em":
    case "del":
      return <token.type>{inside(token.tokens)}</token.type>;
    case "br":
    case "hr":
      return <token.type />;
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <Name text={token.text} />;
    case "list": {
      const items = token.items.map((item) => <li>{inside(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return inside(token.tokens);
      return (
        <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer nofollow">
          {inside(token.tokens)}
        </a>
      );
    case "table":
      return (
        <table>
          <tr>
            {token.header.map((cell) => (
              <th>{inside(cell.tokens)}</th>
            ))}
          </tr>
          {token.rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>{inside(cell.tokens)}</td>
              ))}
            </tr>
          ))}
        </table>
      );
    default:
      return token.raw;
  }
}

/** Code, or a state in its colour. */
function Name({ text }: { text: string }): JSX.Element {
  return useMachine().colorOf(text) ? <StateChip name={text} live /> : <code>{text}</code>;
}
