import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Match } from '../../../models/contracts/repositories/code.ts';
import { useCall } from '../../api/use-call.ts';
import { searchAddress } from '../../ui/code-search.ts';
import { Unloaded } from '../../ui/States.tsx';
import { Matches, StopNote } from './Matches.tsx';
import type { Origin, PanelPage } from './pages.ts';
import classes from './symbols.module.css';

interface Props {
  page: Origin & { name: string };
  onOpen(page: PanelPage): void;
}

/** Where a name is defined and used. */
export function NamePage({ page: { depot, rev, path, name }, onOpen }: Props): ReactNode {
  const loaded = useCall('GET /depots/:name/symbols', {
    params: { name: depot },
    query: { name, rev, path },
  });
  if (!loaded.data) return <Unloaded of={loaded} />;
  const pick = (match: Match): void =>
    onOpen({ kind: 'file', depot, rev, path: match.path, line: match.line });
  const { at, stopped, ...found } = loaded.data;
  return (
    <>
      <p className={classes.note}>
        {t('code.byName')}{' '}
        <Link to={searchAddress({ depot, rev: at.commit }, name)}>{t('code.asText')}</Link>
      </p>
      <StopNote stopped={stopped} />
      {(['definitions', 'references'] as const).map((role) => (
        <section key={role} aria-label={t(`code.${role}`)}>
          <h3>
            {t(`code.${role}`)} <small>{found[role].length}</small>
          </h3>
          <Matches matches={found[role]} onPick={pick} />
        </section>
      ))}
    </>
  );
}
