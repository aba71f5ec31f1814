/** One paragraph with 2,000 marks, or a hundred with 200 each. */
const BUDGET = 4_000_000;

const MARK = /[*_~[\]<>`]|[-+.] /g;
const FENCE = /^(```|~~~)[^`]*$/;
/** It starts a block of HTML, which is not searched for marks. */
const HTML_BLOCK = /^ {0,3}<\/?(table|tbody|tr|td|div|p|details)[\s>]/;
const NEW_BLOCK = /^\s*$|^ {0,3}[-*+] +\S/;

/**
 * The parser's time grows with the square of the marks in a paragraph, and it holds up the page.
 * This estimates that time, so that a text which would take many seconds can be left as typed.
 */
export function isQuickToParse(text: string): boolean {
  let cost = 0;
  let marks = 0;
  let isCode = false;
  let isHtml = false;
  for (const line of text.split('\n')) {
    if (FENCE.test(line)) isCode = !isCode;
    isHtml = line.trim() !== '' && (isHtml || HTML_BLOCK.test(line));
    if (isCode || isHtml) continue;
    if (NEW_BLOCK.test(line)) {
      cost += marks ** 2;
      marks = 0;
    }
    marks += line.match(MARK)?.length ?? 0;
  }
  return cost + marks ** 2 <= BUDGET;
}
