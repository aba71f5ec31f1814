import { Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { Position } from '../../../../models/contracts/comments/comments.ts';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { type Thread, threadsOf } from '../../../../models/rules/comments/threads.ts';
import { standsIn } from '../../../../models/rules/editing/applied.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Unloaded } from '../../../ui/States.tsx';
import { commentsIn } from '../../comments/common/threads.ts';
import { useReviewComments } from '../../comments/common/use-comments.ts';
import { ThreadView } from '../../comments/threads/ThreadView.tsx';
import type { Mounted } from '../code/CodePane.tsx';
import marks from '../code/code.module.css';
import { monaco } from '../monaco/monaco.ts';
import { ApplyToText, hasSuggestion } from './ApplyToText.tsx';
import classes from './editor.module.css';
import { useLinesNow, useSettledText } from './use-texts.ts';

interface Placed {
  thread: Thread;
  position: Position;
}

interface Props {
  edit: SharedEdit;
  review: number;
  file: EditedFile;
  base: string | null;
  mounted: Mounted | null;
}

/** The review's threads on the file being edited, live, in the order of their lines. */
export function Threads({ edit, review, file, base, mounted }: Props): ReactNode {
  const comments = useReviewComments(review);
  const threads = useMemo(() => threadsOf(comments), [comments]);
  const input = {
    params: { id: review },
    query: { version: edit.version ?? undefined, max: EVERYTHING },
  };
  const listing = useCall(
    'GET /reviews/:id/comments',
    input,
    threads.map(({ root }) => root.id).join(),
  );
  // The review may have moved to another branch since the edit was opened.
  const place = useRoom('review', review).data?.review ?? edit;
  const depotFile = toDepotFile(place, file.original?.path ?? file.path);
  const text = useSettledText(mounted?.bound.text);
  const lineNow = useLinesNow(base, text);

  const placed = useMemo(() => {
    const positions = new Map(listing.data?.comments.map(({ id, position }) => [id, position]));
    return threads
      .flatMap((thread): Placed[] => {
        const position = positions.get(thread.root.id);
        return position?.file === depotFile ? [{ thread, position }] : [];
      })
      .sort((a, b) => (a.position.rightLine ?? 0) - (b.position.rightLine ?? 0));
  }, [threads, listing.data, depotFile]);

  useEffect(() => {
    const lines = placed.flatMap(({ position }) => position.rightLine ?? []).map(lineNow);
    const options = { linesDecorationsClassName: marks.commented };
    const { Range } = monaco();
    const marked = mounted?.code.createDecorationsCollection(
      lines.map((line) => ({ range: new Range(line, 1, line, 1), options })),
    );
    return (): void => marked?.clear();
  }, [mounted, placed, lineNow]);

  function goTo(line: number): void {
    mounted?.code.setPosition({ lineNumber: line, column: 1 });
    mounted?.code.revealLineInCenterIfOutsideViewport(line);
    mounted?.code.focus();
  }

  /** A thread whose line is gone shows the code that it was about. */
  function show({ thread, position: { rightLine, leftLine, outdated } }: Placed): ReactNode {
    const line = rightLine && lineNow(rightLine);
    const isAway = outdated || (rightLine === null && leftLine !== null);
    const heading = isAway && (
      <strong>{t(outdated ? 'comments.outdated' : 'comments.onBase')}</strong>
    );
    const suggesting = edit.ending ? [] : commentsIn(thread).filter(hasSuggestion);
    return (
      <div key={thread.root.id}>
        {line && (
          <div className={classes.threadHead}>
            <button type="button" className={classes.lineLink} onClick={() => goTo(line)}>
              {t('editor.threads.line', { line })}
            </button>
            {suggesting.map((comment, index) => (
              <ApplyToText
                key={comment.id}
                id={edit.id}
                review={review}
                comment={comment}
                isInText={standsIn(edit, { key: file.key, text: text ?? '' }, comment)}
                number={suggesting.length > 1 ? index + 1 : undefined}
              />
            ))}
          </div>
        )}
        <ThreadView thread={thread} heading={heading} />
      </div>
    );
  }

  return (
    <aside className={classes.threads} aria-label={t('editor.threads.title')}>
      {!listing.data && <Unloaded of={listing} />}
      {listing.data && placed.length === 0 && (
        <Text c="dimmed" size="sm" ta="center" mt="lg">
          {t('editor.threads.none')}
        </Text>
      )}
      {placed.map(show)}
    </aside>
  );
}
