import { Button, Switch, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { t } from 'i18next';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react';
import { useLocation } from 'react-router';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import type { ComposerSlot } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from '../common/comments.module.css';
import { ShownVersion } from '../common/shown-version.ts';
import { commentsIn, holds, targetOf } from '../common/threads.ts';
import { Composer } from '../composer/Composer.tsx';
import { Card, ThreadView } from '../threads/ThreadView.tsx';
import { ReadAll } from './ReadAll.tsx';
import { reveal } from './reveal.ts';
import { type Row, rowsOf } from './tab-rows.ts';
import { headingFor, UnpublishedComments } from './UnpublishedComments.tsx';
import { useThreadAnchoring } from './use-thread-anchoring.ts';
import { useUnresolvedFilter } from './use-unresolved-filter.ts';

const OVERSCAN = { top: 600, bottom: 1000 };

/** The list measures its rows in the frame after it has rendered them. */
function afterMeasuring(act: () => void): void {
  requestAnimationFrame(() => setTimeout(act));
}

interface Props {
  topic: Topic;
  /** A job has none. */
  place?: BranchRef;
  threads: readonly Thread[];
  composers: readonly ComposerSlot[];
  marked: number | undefined;
}

/** Every thread, oldest first, as a virtual list. */
export function CommentsTab({ topic, place, threads, composers, marked }: Props): ReactNode {
  const user = useUser()?.id;
  const shownVersion = use(ShownVersion);
  const [onlyVersion, setOnlyVersion] = useLocalStorage({
    key: 'diff.comments.version.specific',
    defaultValue: 0,
    getInitialValueInEffect: false,
  });
  const version = onlyVersion === 1 ? shownVersion : undefined;
  const [showsArchive, setShowsArchive] = useState(false);
  const { onlyUnresolved, setOnlyUnresolved, seenOpen } = useUnresolvedFilter(threads);
  const saved = useSavedDrafts(topic);
  const written = useMemo(() => [...composers, ...saved].map(targetOf), [composers, saved]);
  const rows = useMemo(
    () => rowsOf(threads, { version, onlyUnresolved, showsArchive, seenOpen, marked, written }),
    [threads, version, onlyUnresolved, showsArchive, seenOpen, marked, written],
  );

  const tab = useRef<HTMLDivElement>(null);
  useThreadAnchoring(threads, tab);

  // The composer under the threads is hidden until they are laid out, so it does not jump.
  const [isListed, setListed] = useState(false);
  const list = useRef<VirtuosoHandle>(null);
  const visit = useLocation().key;
  const thread = threads.find((one) => holds(one, [marked]));
  // biome-ignore lint/correctness/useExhaustiveDependencies: only following a link may scroll
  useEffect(() => {
    if (!thread) return undefined;
    const view = {
      version,
      onlyUnresolved,
      showsArchive: showsArchive || (isArchived(thread.root) && !seenOpen.has(thread.root.id)),
      seenOpen,
      marked,
      written,
    };
    setShowsArchive(view.showsArchive);
    const index = rowsOf(threads, view).findIndex(({ key }) => key === thread.root.id);
    return reveal(() => list.current?.scrollToIndex({ index, align: 'center' }));
  }, [marked, visit, thread?.root.id]);

  function whyEmpty(): string {
    if (threads.length === 0) return t(place ? 'comments.emptyWithFiles' : 'comments.empty');
    return onlyUnresolved || !version
      ? t('threads.noneUnresolved')
      : t('comments.noneOnVersion', { version });
  }

  function show(row: Row): ReactNode {
    if ('thread' in row) {
      const heading = headingFor(place, row.thread.root.context);
      return (
        <ThreadView
          thread={row.thread}
          heading={heading}
          marked={marked}
          neverFolds={row.inArchive}
        />
      );
    }
    return (
      <button
        type="button"
        className={classes.archive}
        aria-expanded={showsArchive}
        onClick={() => setShowsArchive(!showsArchive)}
      >
        {showsArchive ? <ChevronDown /> : <ChevronRight />}
        {t('comments.archivedCount', { count: row.count })}
      </button>
    );
  }

  return (
    <div ref={tab} className={classes.tab}>
      <div className={classes.toolbar}>
        <Switch
          size="xs"
          label={t('threads.onlyUnresolved')}
          checked={onlyUnresolved}
          onChange={({ currentTarget }) => setOnlyUnresolved(currentTarget.checked)}
        />
        {shownVersion && (
          <Switch
            size="xs"
            label={t('comments.onlyVersion', { version: shownVersion })}
            checked={onlyVersion === 1}
            onChange={({ currentTarget }) => setOnlyVersion(Number(currentTarget.checked))}
          />
        )}
        {user && <ReadAll topic={topic} user={user} comments={threads.flatMap(commentsIn)} />}
      </div>
      {rows.length === 0 && saved.length === 0 && <Text c="dimmed">{whyEmpty()}</Text>}
      <Virtuoso
        ref={list}
        useWindowScroll
        data={rows}
        computeItemKey={(_index, row) => row.key}
        itemContent={(_index, row) => (
          <div className={classes.row} data-row={row.key}>
            {show(row)}
          </div>
        )}
        itemsRendered={(items) => items.length > 0 && afterMeasuring(() => setListed(true))}
        defaultItemHeight={120}
        increaseViewportBy={OVERSCAN}
        skipAnimationFrameInResizeObserver
      />
      <div className={classes.writing} data-waits={(rows.length > 0 && !isListed) || undefined}>
        <UnpublishedComments place={place} threads={threads} composers={composers} saved={saved} />
        {user ? (
          <Card>
            <Composer slot={{ user, topic, context: {} }} isPermanent />
          </Card>
        ) : (
          <Button variant="default" w="fit-content" onClick={askToLogIn}>
            {t('comments.logIn')}
          </Button>
        )}
      </div>
    </div>
  );
}
