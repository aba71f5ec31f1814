import { t } from 'i18next';
import { FileDiff } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import { threadsOf } from '../../../../models/rules/comments/threads.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import type { Loaded } from '../../../api/use-call.ts';
import { Toolbar } from '../../../diff/Toolbar.tsx';
import { useDiffs } from '../../../diff/use-diffs.ts';
import { useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import { useKeys } from '../../../ui/keyboard/shortcuts.ts';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { opensMessage, type Positions } from '../../comments/in-diff/placement.ts';
import { CommentsTab } from '../../comments/tab/CommentsTab.tsx';
import { NewComments } from '../../comments/threads/NewComments.tsx';
import { useNextUnresolved } from '../../comments/threads/use-unresolved.ts';
import { PresenceBar } from '../presence/PresenceBar.tsx';
import { AnnotatedDiff, type DiffSource } from './AnnotatedDiff.tsx';
import classes from './review.module.css';

const NO_POSITIONS: Positions = new Map();

interface Props extends DiffSource {
  topic: Topic;
  place: BranchRef;
  listing: Loaded<FileList>;
  comments: readonly Comment[];
  positions?: Positions | null;
  /** The buttons in the sticky bar. */
  actions: ReactNode;
}

/** The files and comments of a review or a change, under a bar that sticks. */
export function FilesAndComments(props: Props): ReactNode {
  const {
    topic,
    place,
    listing,
    comments,
    positions = NO_POSITIONS,
    actions: buttons,
    ...source
  } = props;
  const onComments = /^#comments(?:,c(\d+))?$/.exec(useLocation().hash);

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
  function goTo(depotFile: string | null): void {
    const file = diffs?.files.find((one) => one.depotFile === depotFile);
    const hash = depotFile === null ? 'comments' : file?.anchor;
    if (hash) void navigate({ hash }, { replace: true, preventScrollReset: true });
  }

  function content(): ReactNode {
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
    if (!diffs) return <Unloaded of={listing} />;
    if (listing.data?.files.length === 0 && !comparison.message?.diff.edits.length)
      return <EmptyState icon={FileDiff} title={t('diff.noFiles')} />;
    return (
      <AnnotatedDiff
        {...source}
        {...diffs}
        topic={topic}
        conversation={conversation}
        showComments={showComments}
      />
    );
  }

  const tabs = [
    { id: 'files', label: t('diff.files'), count: listing.data?.files.length },
    { id: 'comments', label: t('comments.title'), count: comments.length },
  ];
  return (
    <>
      <div className={classes.bar}>
        <TabLinks tabs={tabs} current={onComments ? 'comments' : 'files'} />
        <PresenceBar onGoTo={goTo} />
        <div className={classes.tools}>
          {!onComments && diffs && <Toolbar {...diffs} reading={source.reading} />}
        </div>

        <div ref={actions} className={classes.actions}>
          {buttons}
        </div>
      </div>
      {content()}
      <NewComments key={topic} comments={comments} />
    </>
  );
}
