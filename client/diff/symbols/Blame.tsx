import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'react-router';
import type { Blame } from '../../../models/contracts/repositories/code.ts';
import { type Loaded, useCall } from '../../api/use-call.ts';
import { CommitId } from '../../ui/GitNames.tsx';
import { Person } from '../../ui/people/Person.tsx';
import { Time } from '../../ui/Time.tsx';
import type { Origin } from './pages.ts';
import classes from './symbols.module.css';

type Change = Blame['changes'][number];

/** The change that wrote each line, by the line's index. */
export function useBlame(origin: Origin | null): Loaded<(Change | undefined)[]> {
  const input = origin && {
    params: { name: origin.depot },
    query: { rev: origin.rev, path: origin.path },
  };
  const { data, ...rest } = useCall('GET /depots/:name/blame', input);
  const byLine = useMemo(() => {
    const changes = new Map(data?.changes.map((one) => [one.change, one]));
    return data?.runs.flatMap(({ change, count }) => Array(count).fill(changes.get(change ?? 0)));
  }, [data]);
  return { ...rest, data: byLine ?? null };
}

export function LastChange({ of }: { of: Change | undefined }): ReactNode {
  if (!of) return <div className={classes.change}>{t('code.blame.unknown')}</div>;
  const { change, commit, review, title, user, userExists, time } = of;
  return (
    <div className={classes.change}>
      <Link to={`/changes/${change}`} title={title} dir="auto">
        {title || t('review.untitled')}
      </Link>
      <div>
        {userExists ? <Person id={user} /> : <bdi>{user}</bdi>}
        <Time at={time} />
        <CommitId id={commit} />
        {review !== null && (
          <Link to={`/reviews/${review}`}>{t('review.name', { id: review })}</Link>
        )}
      </div>
    </div>
  );
}
