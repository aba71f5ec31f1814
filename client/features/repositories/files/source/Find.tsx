import { TextInput } from '@mantine/core';
import { t } from 'i18next';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import type { Range } from '../../../../../models/contracts/repositories/diffs.ts';
import { searchPattern } from '../../../../../models/rules/repositories/diffs/diff-lines.ts';
import { keyLabel, useKeys } from '../../../../ui/keyboard/shortcuts.ts';
import classes from './source.module.css';

const MAX_MATCHES = 9999;

interface Match extends Range {
  index: number;
}

export interface Find {
  text: string;
  count: number;
  nth: number;
  current: Match | undefined;
  search(text: string): void;
  step(by: number): void;
}

function matchesIn(lines: readonly string[], text: string): Match[] {
  if (text === '') return [];
  const pattern = searchPattern(text);
  const matches: Match[] = [];
  for (const [index, line] of lines.entries()) {
    for (const { 0: found, index: start } of line.matchAll(pattern)) {
      if (matches.push({ index, start, end: start + found.length }) === MAX_MATCHES) return matches;
    }
  }
  return matches;
}

/** The browser's own search misses the lines that are not drawn. */
export function useFind(lines: readonly string[]): Find {
  const [{ text, steps }, setState] = useState({ text: '', steps: 0 });
  const matches = useMemo(() => matchesIn(lines, text), [lines, text]);
  const count = matches.length;
  const nth = count === 0 ? 0 : ((steps % count) + count) % count;
  return {
    text,
    count,
    nth,
    current: matches[nth],
    search: (typed) => setState({ text: typed, steps: 0 }),
    step: (by) => setState({ text, steps: steps + by }),
  };
}

export function FindBox({ find: { text, count, nth, search, step } }: { find: Find }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useKeys({ search: () => input.current?.select() });

  function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Enter') step(shiftKey ? -1 : 1);
    if (key === 'Escape') search('');
  }

  const position = t('files.found', { nth: Math.min(nth + 1, count), count });
  return (
    <TextInput
      ref={input}
      size="xs"
      className={classes.find}
      aria-label={t('files.find')}
      aria-keyshortcuts={keyLabel('search')}
      placeholder={t('files.find')}
      leftSection={<Search />}
      rightSection={text && <span role="status">{position}</span>}
      rightSectionWidth={text ? 76 : 0}
      value={text}
      onChange={(event) => search(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}
