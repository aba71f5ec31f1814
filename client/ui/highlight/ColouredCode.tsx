import { Fragment, type ReactNode } from 'react';
import type { Token } from './protocol.ts';
import { useColours } from './use-colours.ts';

function coloured(line: string, tokens: readonly Token[]): ReactNode[] {
  const pieces = tokens.map(({ end, colour }, index) => (
    <span key={end} style={{ color: colour }}>
      {line.slice(tokens[index - 1]?.end ?? 0, end)}
    </span>
  ));
  return [...pieces, line.slice(tokens.at(-1)?.end ?? 0)];
}

/** A block of fenced code. `language` is a language's name, or the ending of its files. */
export function ColouredCode({ language, text }: { language: string; text: string }): ReactNode {
  const colours = useColours(`code.${language}`, text);
  return text.split(/(?<=\n)/).map((line, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their place
    <Fragment key={index}>{coloured(line, colours[index] ?? [])}</Fragment>
  ));
}
