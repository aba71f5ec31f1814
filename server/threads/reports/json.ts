import { messageOf } from '../../core/errors.ts';
import { MalformedReport } from './types.ts';

/** V8 quotes this many characters before an unexpected token. */
const QUOTED_BEFORE = 10;

/** V8 gives a position, or else the text around the fault, or nothing at the end of the text. */
function offsetOf(message: string, text: string): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, token, isCut, quoted] =
    /^Unexpected token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not valid/s.exec(message) ?? [];
  if (!token || !quoted) return text.trimEnd().length;
  return text.indexOf(quoted) + (isCut ? QUOTED_BEFORE : quoted.indexOf(token));
}

export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const before = text.slice(0, offsetOf(message, text));
    const line = (before.match(/\n/g)?.length ?? 0) + 1;
    const place = `line ${line}, column ${before.length - before.lastIndexOf('\n')}`;
    const cause = message.replace(/( in JSON)? at position.*|, (\.{3})?".*/s, '');
    throw new MalformedReport(`The body is not valid JSON at ${place}: ${cause}.`);
  }
}
