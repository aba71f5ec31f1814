import { use, useEffect } from 'react';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { parseTopic, topicParams } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import { changeDraft, type Draft, type Slot } from '../../../sync/composers.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { ShownVersion } from './shown-version.ts';

export type Place = Pick<CommentContext, 'file' | 'version' | 'startLine' | 'rightLine' | 'lines'>;

/** The version on screen, unless a reply has chosen or rewritten the lines of another. */
function useVersion(slot: Slot, draft: Draft | undefined): number | undefined {
  const { kind, id } = parseTopic(slot.topic);
  const room = useRoom(kind, id).data;
  // Away from the review's page, as in the editor, people work on the latest.
  const shown =
    use(ShownVersion) ?? (room && 'review' in room ? room.review.versions.length : undefined);
  const isTied =
    draft &&
    slot.context.comment &&
    (draft.range !== undefined || suggestionIn(draft.text) !== null);
  const version = slot.context.version ?? (isTied ? draft.version : shown);
  const isOpen = draft !== undefined && !draft.sending && !slot.edit && !slot.context.version;
  useEffect(() => {
    if (isOpen && draft.version !== version) changeDraft(slot, { version });
  });
  return version;
}

/** The code that a draft is about. For a reply, that is what its thread's lines have become. */
export function usePlace(
  slot: Slot,
  draft: Draft | undefined,
  answered: CommentContext | undefined,
): Place {
  const version = useVersion(slot, draft);
  const query = { comment: slot.context.comment, version };
  const hasMoved = answered?.file && version !== undefined && version !== answered.version;
  const ported = useCall(
    'GET /comments/:kind/:id/context',
    hasMoved ? { params: topicParams(slot.topic), query } : null,
  );
  return (hasMoved ? ported.data?.context : (answered ?? slot.context)) ?? {};
}
