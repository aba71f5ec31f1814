import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { nameOfWall, type WallScope } from '../../../../models/rules/feeds/wall.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import { Board } from './Board.tsx';
import { Header } from './Header.tsx';
import { Refused } from './Refused.tsx';
import { useWall } from './use-wall.ts';
import classes from './wall.module.css';

function scopeIn(query: URLSearchParams): WallScope {
  for (const kind of ['project', 'group'] as const) {
    const id = query.get(kind);
    if (id) return { kind, id };
  }
  return { kind: 'global' };
}

function Screen({ scope }: { scope: WallScope }): ReactNode {
  const { wall, refusal, staleSince } = useWall(scope);
  const title = wall && (wall.title ?? t('wall.everything'));
  return (
    <main className={classes.wall} data-stale={staleSince !== null || undefined}>
      <PageTitle title={wall?.title ? t('wall.titleOf', { name: wall.title }) : t('wall.title')} />
      <Header scope={scope} title={title} staleSince={staleSince} />
      {refusal && <Refused failure={refusal} />}
      {wall && <Board wall={wall} />}
    </main>
  );
}

export function WallPage(): ReactNode {
  const [query] = useSearchParams();
  const scope = scopeIn(query);
  return <Screen key={nameOfWall(scope)} scope={scope} />;
}
