import { styleText } from 'node:util';

export interface OutputFlags {
  json?: boolean;
}

const { env, stdout } = process;
const isColored = !env.NO_COLOR && Boolean(env.FORCE_COLOR || stdout.hasColors?.());

/** Other people's text must not send escape sequences to the terminal. */
export function withoutControlCharacters(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

export function paint(style: 'bold' | 'dim' | 'yellow' | 'red' | 'green', text: string): string {
  return isColored
    ? styleText(style, withoutControlCharacters(text), { validateStream: false })
    : withoutControlCharacters(text);
}

/** Prints a result: as one line of JSON for a program, or as `lines` for a person. */
export function print({ json }: OutputFlags, result: object, lines: readonly string[]): void {
  console.log(json ? JSON.stringify(result) : lines.join('\n'));
}
