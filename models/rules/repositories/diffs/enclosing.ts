// Which function a line is in, going by indentation and a few common shapes of a definition.
import type { DiffLine } from './diff-lines.ts';

const MAX_LINES_BACK = 2000;
const MAX_LENGTH = 200;

const KEYWORD =
  /(?:^|\s)(?:function|def|fn|func|fun|sub|class|struct|interface|impl|enum|trait|module|namespace)\b[\s*<(]/;
/** `(a) => {`, or a method such as `int size() const {`, whose brace or parameters may follow. */
const SIGNATURE = /=>\s*[{(]?$|^[\w@#[][^=(]*\((?:[^;]*\)[^;,=()]*\{?|[^;()]*)$/;
const CONTROL =
  /^(?:if|else|elif|elsif|unless|for|foreach|while|do|switch|case|match|try|catch|except|finally|with|using|return|await|throw)\b/;
/** A bracket, a comment or a directive can stand further out than the block that it is in. */
const SAYS_NOTHING = /^(?:$|[{})\]]|\/[/*]|\*|#[\s!a-z]*(?:\s|$)|--|\w+:$)/;

function indentOf(text: string): number {
  return text.search(/\S|$/);
}

function isDefinition(code: string): boolean {
  if (code.length > MAX_LENGTH || CONTROL.test(code)) return false;
  return KEYWORD.test(code) || SIGNATURE.test(code);
}

/**
 * The first line of the innermost definition that holds the line at `index` and begins above
 * `firstShown`, where the reader cannot see it.
 */
export function enclosingDefinition(
  lines: readonly DiffLine[],
  index: number,
  firstShown: number,
): string | null {
  let depth = Number.POSITIVE_INFINITY;
  for (let at = index; at >= 0 && at > index - MAX_LINES_BACK && depth > 0; at -= 1) {
    const { text, kind } = lines[at] as DiffLine;
    const code = text.trim();
    if (at < index && kind === 'delete') continue;
    if (indentOf(text) >= depth || (at < index ? SAYS_NOTHING.test(code) : code === '')) continue;
    depth = indentOf(text);
    if (at < firstShown && isDefinition(code)) return code.replace(/\s*[{:]$/, '');
  }
  return null;
}
