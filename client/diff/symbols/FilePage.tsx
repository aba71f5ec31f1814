import { Switch } from '@mantine/core';
import { t } from 'i18next';
import { type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { Link } from 'react-router';
import { Virtuoso } from 'react-virtuoso';
import { baseName } from '../../../models/rules/repositories/depot-path.ts';
import { linesOf } from '../../../models/rules/repositories/diffs/line-spans.ts';
import { useCall } from '../../api/use-call.ts';
import { lineAddress } from '../../ui/code-search.ts';
import { CommitId } from '../../ui/GitNames.tsx';
import { useColours } from '../../ui/highlight/use-colours.ts';
import { Problem, Unloaded } from '../../ui/States.tsx';
import { codeOf } from '../lines/Code.tsx';
import { LastChange, useBlame } from './Blame.tsx';
import type { PanelPage } from './pages.ts';
import { nameUnder } from './pointing.ts';
import classes from './symbols.module.css';

const LINES_ABOVE = 4;

interface Props {
  page: Extract<PanelPage, { kind: 'file' }>;
  onOpen(page: PanelPage): void;
}

/** A whole file, scrolled to a line. A click with Ctrl or ⌘ follows a name further. */
export function FilePage({ page, onOpen }: Props): ReactNode {
  const { depot, rev, path, line } = page;
  const [hasBlame, setBlame] = useState(page.hasBlame ?? false);
  const loaded = useCall('GET /depots/:name/source', {
    params: { name: depot },
    query: { rev, path },
  });
  const blame = useBlame(hasBlame ? page : null);
  const text = loaded.data?.text ?? '';
  const lines = useMemo(() => linesOf(text), [text]);
  const colours = useColours(baseName(path), text);
  if (!loaded.data) return <Unloaded of={loaded} />;

  function follow(event: MouseEvent): void {
    const code = (event.ctrlKey || event.metaKey) && (event.target as Element).closest('code');
    const found = code && nameUnder(code, event);
    if (found) onOpen({ kind: 'name', depot, rev, path, name: found.name });
  }

  // The list begins a little above the line, where a run's own heading may be out of sight.
  const first = Math.max(0, Math.min(line, lines.length) - 1 - LINES_ABOVE);
  function row(index: number, content: string): ReactNode {
    const { data: changes } = blame;
    const startsRun = changes && (index === first || changes[index] !== changes[index - 1]);
    const tokens = colours[index] ?? [];
    return (
      <>
        {startsRun && <LastChange of={changes[index]} />}
        <div
          className={classes.line}
          data-number={index + 1}
          data-linked={index + 1 === line || undefined}
        >
          <code>
            {codeOf({ text: content, tokens, words: [], found: [], showsWhitespace: false })}
          </code>
        </div>
      </>
    );
  }

  const { at } = loaded.data;
  const address = lineAddress(at, path, line);
  return (
    <>
      <div className={classes.tools}>
        <CommitId id={at.commit} />
        {address && <Link to={address}>{t('code.openFile')}</Link>}
        <Switch
          size="xs"
          label={t('diff.blame')}
          checked={hasBlame}
          onChange={() => setBlame(!hasBlame)}
        />
      </div>
      {blame.failure && <Problem>{blame.failure.message}</Problem>}
      <Virtuoso
        // Headings change the rows' heights, so the line is scrolled to again.
        key={String(blame.data !== null)}
        className={classes.source}
        data={lines}
        initialTopMostItemIndex={first}
        itemContent={row}
        onClick={follow}
      />
    </>
  );
}
