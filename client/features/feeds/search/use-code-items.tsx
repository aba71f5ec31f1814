import { useDebouncedValue } from '@mantine/hooks';
import { t } from 'i18next';
import { Code, Search } from 'lucide-react';
import { useState } from 'react';
import { useCall } from '../../../api/use-call.ts';
import { codeScope, lineAddress, searchAddress } from '../../../ui/code-search.ts';
import type { Item } from './items.tsx';

/** A search of code costs far more than the palette's others. */
const TYPING_PAUSE_MS = 350;
const MIN_LENGTH = 3;

/** A few files that hold the text: in the code on screen, or else on every default branch. */
export function useCodeItems(
  text: string,
  go: (url: string) => void,
): { items: Item[]; isBehind: boolean } {
  const [scope] = useState(codeScope);
  const typed = text.trim();
  const [q] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const isAsked = q === typed && q.length >= MIN_LENGTH;
  const { data, failure } = useCall('GET /code', isAsked ? { query: { q, ...scope } } : null);

  const items = (data?.results ?? []).flatMap(({ at, matches, stopped }): Item[] => {
    const page = searchAddress({ depot: at.depot, rev: scope?.rev }, q);
    const rows = matches.map(
      ({ path, line, text: title }): Item => ({
        key: `code ${at.depot} ${path}`,
        group: 'code',
        icon: <Code />,
        title: title.trim(),
        detail: `${at.depot} › ${path}:${line}`,
        run: () => go(lineAddress(at, path, line) ?? page),
      }),
    );
    const title = t('code.search.all', { depot: at.depot });
    const detail = stopped === 'time' ? t('code.stopped.time') : undefined;
    return [
      ...rows,
      { key: page, group: 'code', icon: <Search />, title, detail, run: () => go(page) },
    ];
  });
  return { items, isBehind: typed.length >= MIN_LENGTH && !data && !failure };
}
