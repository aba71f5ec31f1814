import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ContextInput } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import { type BranchRef, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { type ComposerSlot, keyOf } from '../../../sync/composers.ts';
import { holds, standsAlone, targetOf } from '../common/threads.ts';
import { Composer } from '../composer/Composer.tsx';
import { SavedDraftView } from '../drafts/SavedDraftView.tsx';
import { Card } from '../threads/ThreadView.tsx';

type Where = Pick<ContextInput, 'file' | 'version' | 'attribute' | 'message'> & {
  leftLine?: number | null;
  rightLine?: number | null;
};

export function headingFor(place: BranchRef | undefined, where: Where): ReactNode {
  const { file, version, leftLine, rightLine, attribute } = where;
  if (attribute) return <span>{t('comments.description')}</span>;
  if (!place || file === undefined) return null;
  const line = rightLine ?? leftLine;
  return (
    <>
      <code>
        {where.message ? t('comments.message') : pathInBranch(place, file)}
        {line && `:${line}`}
      </code>
      {version && t('review.version', { version })}
    </>
  );
}

interface Props {
  place: BranchRef | undefined;
  threads: readonly Thread[];
  composers: readonly ComposerSlot[];
  saved: readonly SavedDraft[];
}

/** What the user is writing outside any thread, whichever file and version it was begun on. */
export function UnpublishedComments({ place, threads, composers, saved }: Props): ReactNode {
  function showComposer(slot: ComposerSlot): ReactNode {
    const target = targetOf(slot);
    const isOrphan = target !== undefined && !threads.some((thread) => holds(thread, [target]));
    const heading = isOrphan ? t('comments.orphan') : headingFor(place, slot.context);
    // A reply is under its comment, and the tab has its own place for a general comment.
    const isShownElsewhere = !heading && (target !== undefined || !slot.saved);
    if (isShownElsewhere) return null;
    return (
      <Card key={keyOf(slot)} heading={heading}>
        <Composer slot={slot} />
      </Card>
    );
  }

  return (
    <>
      {saved
        .filter((one) => standsAlone(one, threads))
        .map((one) => (
          <Card key={one.id} heading={headingFor(place, one.context)}>
            <SavedDraftView saved={one} />
          </Card>
        ))}
      {composers.map(showComposer)}
    </>
  );
}
