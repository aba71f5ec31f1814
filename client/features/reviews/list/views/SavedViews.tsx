import { t } from 'i18next';
import { Bookmark, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SavedView } from '../../../../../models/contracts/reviews/views.ts';
import { useRoom } from '../../../../sync/rooms.ts';
import { lazyDialog } from '../../../../ui/lazy-part.tsx';
import { formatNumber } from '../../../../ui/locale.ts';
import { listQuery } from '../list-query.ts';
import { useListCount } from '../use-list-count.ts';
import { useListScope } from '../use-list-scope.ts';
import classes from './views.module.css';

const ViewDialog = lazyDialog(async () => (await import('./ViewDialog.tsx')).ViewDialog);

export type ListAddress = Pick<SavedView, 'search' | 'tab'>;

function isSameList(first: ListAddress, second: ListAddress): boolean {
  const sorted = ({ search }: ListAddress): string =>
    String([...new URLSearchParams(search)].sort());
  return first.tab === second.tab && sorted(first) === sorted(second);
}

function ViewLink({ view, isCurrent }: { view: SavedView; isCurrent?: boolean }): ReactNode {
  const { name, search, tab } = view;
  const { count, isCapped } = useListCount(listQuery(search, tab, useListScope()));
  return (
    <Link
      to={{ pathname: '/reviews', search, hash: tab === 'closed' ? tab : '' }}
      aria-current={isCurrent ? 'page' : undefined}
    >
      <bdi>{name}</bdi>{' '}
      <small>
        {count !== undefined && formatNumber(count)}
        {isCapped && '+'}
      </small>
    </Link>
  );
}

interface Props {
  user: string;
  /** The list on screen, which can then be saved. */
  current?: ListAddress;
}

export function SavedViews({ user, current }: Props): ReactNode {
  const views = useRoom('views', user).data?.views ?? [];
  const [edited, setEdited] = useState<SavedView | ListAddress | null>(null);
  if (!current && views.length === 0) return null;
  const shown = current && views.find((view) => isSameList(view, current));
  return (
    <nav
      className={classes.views}
      data-alone={current ? undefined : ''}
      aria-label={t('views.title')}
    >
      {views.map((view) => (
        <ViewLink key={view.id} view={view} isCurrent={view === shown} />
      ))}
      {current && (
        <button type="button" onClick={() => setEdited(shown ?? current)}>
          {shown ? <Pencil /> : <Bookmark />}
          {t(shown ? 'views.edit' : 'views.save')}
        </button>
      )}
      {edited && <ViewDialog view={edited} onClose={() => setEdited(null)} />}
    </nav>
  );
}
