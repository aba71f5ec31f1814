import { TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { t } from 'i18next';
import { ChevronDown, ChevronUp, Search as SearchIcon, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { useKeys } from '../../ui/keyboard/shortcuts.ts';
import classes from '../common/diff.module.css';
import type { DiffStore } from '../state/diff-store.ts';
import { type Search, useSearch } from './use-search.ts';

const TYPING_PAUSE_MS = 200;
const MAX_LENGTH = 200;

function summaryOf({ hits, status }: Search, at: number): string {
  if (hits.length === 0) return t(`diff.search.none.${status}`);
  const counts = { at: at + 1, total: hits.length };
  return t(status === 'done' ? 'diff.search.position' : 'diff.search.positionSoFar', counts);
}

interface Props {
  files: readonly FileView[];
  store: DiffStore;
  onClose(): void;
}

/** The browser's own search sees only the rows that are drawn. */
export function SearchBox({ files, store, onClose }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [text] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const search = useSearch(store, files, text);
  const [chosen, setChosen] = useState(search.hits[0]);
  const at = chosen ? Math.max(0, search.hits.indexOf(chosen)) : 0;
  useKeys({ search: () => input.current?.select() });

  function step(direction: number): void {
    const hit = search.hits.at((at + direction) % search.hits.length);
    setChosen(hit);
    if (hit) store.goTo(hit, false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
    if (event.key === 'Escape') close();
  }

  function close(): void {
    const hit = search.hits[at];
    if (hit) store.goTo(hit);
    onClose();
  }

  return (
    <>
      <span role="status" className={classes.hitCount}>
        {text !== '' && summaryOf(search, at)}
      </span>
      <TextInput
        ref={input}
        size="xs"
        flex="0 1 240px"
        autoFocus
        maxLength={MAX_LENGTH}
        leftSection={<SearchIcon />}
        aria-label={t('diff.search.title')}
        placeholder={t('diff.search.title')}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <IconButton label={t('diff.search.previous')} onClick={() => step(-1)}>
        <ChevronUp />
      </IconButton>
      <IconButton label={t('diff.search.next')} onClick={() => step(1)}>
        <ChevronDown />
      </IconButton>
      <IconButton label={t('diff.search.close')} onClick={close}>
        <X />
      </IconButton>
    </>
  );
}
