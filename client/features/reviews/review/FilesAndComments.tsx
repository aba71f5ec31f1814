import { t } from 'i18next';
import { Braces, FileDiff } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useSnapshot } from 'valtio';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import { countStanding, threadsOf } from '../../../../models/rules/comments/threads.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { inGivenOrder } from '../../../../models/rules/reviews/review-page.ts';
import type { Loaded } from '../../../api/use-call.ts';
import { Toolbar } from '../../../diff/Toolbar.tsx';
import { useDiffs } from '../../../diff/use-diffs.ts';
import { useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { opensMessage, type Positions } from '../../comments/in-diff/placement.ts';
import { CommentsTab } from '../../comments/tab/CommentsTab.tsx';
import { NewComments } from '../../comments/threads/NewComments.tsx';
import { useNextUnresolved } from '../../comments/threads/use-unresolved.ts';
import { toggleOutline } from '../outline/outline-store.ts';
import { PresenceBar } from '../presence/PresenceBar.tsx';
import { walk } from '../presence/walk-store.ts';
import { AnnotatedDiff, type DiffSource } from './AnnotatedDiff.tsx';
import { Heading, type HeadingProps } from './Heading.tsx';
import classes from './layout.module.css';
import { SideColumn } from './SideColumn.tsx';

const Walk = lazyPart(async () => (await import('../walk/Walk.tsx')).Walk);

const NO_POSITIONS: Positions = new Map();

/** What a page puts around its diff. */
export interface Frame {
  /** In the sticky bar: the title, what follows the tabs, and the buttons at its end. */
  heading: HeadingProps;
  status?: ReactNode;
  actions: ReactNode;
  /** The side column, and what shows of it while it is folded. */
  overview: ReactNode;
  brief?: ReactNode;
  /** Above the tab's content. */
  above?: ReactNode;
  /** The content of a third tab. */
  timeline?: ReactNode;
}

interface Props extends DiffSource {
  topic: Topic;
  place: BranchRef;
  listing: Loaded<FileList>;
  comments: readonly Comment[];
  positions?: Positions | null;
  frame: Frame;
}

/** The files and comments of a review or a change, under a bar that sticks. */
export function FilesAndComments(props: Props): ReactNode {
  const { topic, place, listing, comments, positions = NO_POSITIONS, frame, ...source } = props;
  const { hash } = useLocation();
  const onComments = /^#comments(?:,c(\d+))?$/.exec(hash);
  const onTimeline = hash === '#timeline' && frame.timeline !== undefined;
  const otherTab = onTimeline ? 'timeline' : 'files';
  const tab = onComments ? 'comments' : otherTab;

  const actions = useRef<HTMLDivElement>(null);
  useKeys({
    nextUnresolved: useNextUnresolved(topic),
    actions: () => actions.current?.querySelector<HTMLElement>('a, :enabled')?.focus(),
  });

  const threads = useMemo(() => threadsOf(comments), [comments]);
  const composers = useComposerSlots(topic);
  const saved = useSavedDrafts(topic);
  const conversation = useMemo(
    () => ({ threads, composers, saved, positions }),
    [threads, composers, saved, positions],
  );

  const { comparison = {} } = source;
  const diffs = useDiffs(listing.data, {
    depot: place.depot,
    topic,
    message: comparison.message,
    opensMessage: opensMessage(comparison, conversation),
  });

  const navigate = useNavigate();
  const showComments = useCallback(() => void navigate({ hash: 'comments' }), [navigate]);
  const { fileOrder } = useSnapshot(walk());
  const files = useMemo(
    () => (diffs && fileOrder ? inGivenOrder(diffs.files, fileOrder) : diffs?.files),
    [diffs, fileOrder],
  );

  function content(): ReactNode {
    if (onTimeline) return frame.timeline;
    if (onComments) {
      const marked = onComments[1] ? Number(onComments[1]) : undefined;
      return (
        <CommentsTab
          topic={topic}
          place={place}
          threads={threads}
          composers={composers}
          marked={marked}
        />
      );
    }
    if (!diffs || !files) return <Unloaded of={listing} />;
    if (listing.data?.files.length === 0 && !comparison.message?.diff.edits.length)
      return <EmptyState icon={FileDiff} title={t('diff.noFiles')} />;
    return (
      <AnnotatedDiff
        {...source}
        files={files}
        store={diffs.store}
        isOrdered={fileOrder !== null}
        topic={topic}
        conversation={conversation}
        showComments={showComments}
      />
    );
  }

  const tabs = [
    { id: 'files', label: t('diff.files'), count: listing.data?.files.length },
    { id: 'comments', label: t('comments.title'), count: countStanding(comments) },
    ...(frame.timeline ? [{ id: 'timeline', label: t('timeline.title') }] : []),
  ];
  return (
    <div className={classes.page} data-side-column>
      <div className={classes.bar}>
        <Heading {...frame.heading} />
        <div className={classes.tabsInBar}>
          <TabLinks tabs={tabs} current={tab} />
        </div>
        {frame.status}
        <PresenceBar />
        {tab === 'files' && comparison.to && (
          <div className={classes.outline}>
            <IconButton
              label={t('diff.outline')}
              tip={withKey(t('diff.outline'), 'outline')}
              onClick={toggleOutline}
            >
              <Braces />
            </IconButton>
          </div>
        )}
        <div className={classes.tools}>
          {tab === 'files' && diffs && files && <Toolbar files={files} store={diffs.store} />}
        </div>
        <div ref={actions} className={classes.actions}>
          {frame.actions}
        </div>
      </div>
      <SideColumn heading={frame.heading} brief={frame.brief} isAboveTree={tab === 'files'}>
        {frame.overview}
      </SideColumn>
      <div className={classes.content} data-tab={tab}>
        {frame.above}
        <div className={classes.tabsAbove}>
          <TabLinks tabs={tabs} current={tab} />
        </div>
        {content()}
      </div>
      <Walk key={`walk ${topic}`} topic={topic} comparison={comparison} tab={tab} />
      <NewComments key={topic} comments={comments} />
    </div>
  );
}
