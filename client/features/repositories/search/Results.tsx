import { t } from 'i18next';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { GrepResult, Match } from '../../../../models/contracts/repositories/code.ts';
import { byFile, MatchText, StopNote } from '../../../diff/symbols/Matches.tsx';
import { Panel } from '../../../diff/symbols/Panel.tsx';
import { usePages } from '../../../diff/symbols/pages.ts';
import shared from '../../../diff/symbols/symbols.module.css';
import { lineAddress } from '../../../ui/code-search.ts';
import { CommitId } from '../../../ui/GitNames.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import classes from './search.module.css';

export function Results({ result: { at, matches, stopped } }: { result: GrepResult }): ReactNode {
  const pages = usePages();
  if (matches.length === 0) {
    return (
      <EmptyState
        icon={SearchX}
        title={t(stopped ? `code.stopped.${stopped}` : 'code.search.nothing')}
      />
    );
  }

  function row(match: Match): ReactNode {
    const { path, line } = match;
    const address = lineAddress(at, path, line);
    const preview = (): void =>
      pages.open({ kind: 'file', depot: at.depot, rev: at.commit, path, line });
    return address ? (
      <Link key={line} to={address} className={shared.match}>
        <MatchText match={match} />
      </Link>
    ) : (
      <button key={line} type="button" className={shared.match} onClick={preview}>
        <MatchText match={match} />
      </button>
    );
  }

  const files = byFile(matches);
  return (
    <>
      <p role="status" className={classes.count}>
        {t('code.search.lines', { count: matches.length })} ·{' '}
        {t('code.search.files', { count: files.length })} · <CommitId id={at.commit} />
      </p>
      <StopNote stopped={stopped} />
      {files.map(([path, own]) => (
        <section key={path} className={classes.file}>
          <h2>
            <bdi>{path}</bdi>
          </h2>
          {own.map(row)}
        </section>
      ))}
      {pages.stack.length > 0 && <Panel pages={pages} home={undefined} />}
    </>
  );
}
