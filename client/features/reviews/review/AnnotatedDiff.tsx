import { memo, type ReactNode, useMemo } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import { DiffView } from '../../../diff/DiffView.tsx';
import type { AnnotationsProps, DiffSlots, ReadMarks } from '../../../diff/state/actions.ts';
import type { Annotation } from '../../../diff/state/annotations.ts';
import type { DiffStore } from '../../../diff/state/diff-store.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { FindingBadge, Findings } from '../../automation/findings/Findings.tsx';
import type { ShownFinding } from '../../automation/findings/use-findings.ts';
import { commentSlots } from '../../comments/in-diff/comment-slots.ts';
import { placeInCommit } from '../../comments/in-diff/in-commit.ts';
import { LineComments, ThreadBadge } from '../../comments/in-diff/LineComments.tsx';
import {
  type Comparison,
  type Conversation,
  type PlacedComment,
  placeComments,
} from '../../comments/in-diff/placement.ts';
import { EditFile } from '../../editing/editor/EditFile.tsx';

const DiffCompanion = lazyPart(
  async () => (await import('../walk/DiffCompanion.tsx')).DiffCompanion,
);

const WHOLE_CHANGE: Comparison = {};
const NO_FINDINGS: readonly ShownFinding[] = [];

type Item = PlacedComment | (Annotation & { finding: ShownFinding });

function placeFinding(finding: ShownFinding): Item {
  return { file: finding.file, address: { rightLine: finding.lines?.last }, finding };
}

function findingsIn(items: readonly Item[]): ShownFinding[] {
  return items.flatMap((item) => ('finding' in item ? item.finding : []));
}

function renderAnnotations(props: AnnotationsProps<Item>): ReactNode {
  const { items, onLine, isLate } = props;
  const comments = items.filter((item): item is PlacedComment => !('finding' in item));
  return (
    <>
      <Findings findings={findingsIn(items)} onLine={onLine} isLate={isLate} />
      {comments.length > 0 && <LineComments {...props} items={comments} />}
    </>
  );
}

function renderFileBadges(items: readonly Item[]): ReactNode {
  return (
    <>
      <FindingBadge findings={findingsIn(items)} />
      <ThreadBadge items={items} />
    </>
  );
}

export interface DiffSource {
  /** The change on the right side, if that is one. */
  change?: number;
  /** The pending review whose latest version that is, in which its files can be edited. */
  editableReview?: number;
  comparison?: Comparison;
  /** Those of the version on the right. */
  findings?: readonly ShownFinding[];
  reading?: ReadMarks;
}

interface Props extends DiffSource {
  topic: Topic;
  files: readonly FileView[];
  store: DiffStore;
  conversation: Conversation;
  isOrdered?: boolean;
  /** Opens the Comments tab. */
  showComments(): void;
}

/** The diff viewer, with comments, findings and the edit button in its slots. */
export const AnnotatedDiff = memo(function AnnotatedDiff(props: Props): ReactNode {
  const { topic, files, store, conversation, editableReview, showComments } = props;
  const { comparison = WHOLE_CHANGE, findings = NO_FINDINGS } = props;

  const annotations = useMemo(() => {
    const all = [...findings.map(placeFinding), ...placeComments(files, comparison, conversation)];
    return comparison.commit ? placeInCommit(all, comparison.commit) : all;
  }, [findings, files, comparison, conversation]);
  const slots = useMemo<DiffSlots<Item>>(
    () => ({
      ...commentSlots(topic, store, comparison, {
        composers: conversation.composers,
        showComments,
      }),
      renderAnnotations,
      renderFileBadges,
      renderCompanion: (viewer) => (
        <DiffCompanion topic={topic} viewer={viewer} comparison={comparison} />
      ),
      renderFileButtons: ({ right, type, depotFile }) =>
        editableReview &&
        right &&
        type === 'text' && <EditFile compact depotFile={depotFile} review={editableReview} />,
    }),
    [topic, store, comparison, conversation.composers, editableReview, showComments],
  );

  return (
    <DiffView
      files={files}
      store={store}
      slots={slots}
      annotations={annotations}
      threads={conversation.threads}
      isPlacing={conversation.positions === null}
      reading={props.reading}
      change={props.change}
      isOrdered={props.isOrdered}
    />
  );
});
