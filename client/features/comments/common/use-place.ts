import { use, useEffect } from 'react';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { parseTopic, topicParams } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import { type ComposerSlot, changeComposer, type UnsentComment } from '../../../sync/composers.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { ShownVersion } from './shown-version.ts';

export type Place = Pick<
  CommentContext,
  'file' | 'version' | 'startLine' | 'rightLine' | 'lines' | 'message'
>;

/** The version on screen, unless a reply has chosen or rewritten the lines of another. */
function useVersion(slot: ComposerSlot, unsent: UnsentComment | undefined): number | undefined {
  const { kind, id } = parseTopic(slot.topic);
  const room = useRoom(kind, id).data;
  // Away from the review's page, as in the editor, people work on the latest.
  const shown =
    use(ShownVersion) ?? (room && 'review' in room ? room.review.versions.length : undefined);
  const isTied =
    unsent &&
    slot.context.comment &&
    (unsent.range !== undefined || suggestionIn(unsent.text) !== null);
  const version = slot.context.version ?? (isTied ? unsent.version : shown);
  const isOpen = unsent !== undefined && !unsent.sending && !slot.edit && !slot.context.version;
  useEffect(() => {
    if (isOpen && unsent.version !== version) changeComposer(slot, { version });
  });
  return version;
}

/** The code that an unsent comment is about. For a reply, its thread's lines in this version. */
export function usePlace(
  slot: ComposerSlot,
  unsent: UnsentComment | undefined,
  answered: CommentContext | undefined,
): Place {
  const version = useVersion(slot, unsent);
  const query = { comment: slot.context.comment, version };
  const hasMoved = answered?.file && version !== undefined && version !== answered.version;
  const ported = useCall(
    'GET /comments/:kind/:id/context',
    hasMoved ? { params: topicParams(slot.topic), query } : null,
  );
  return (hasMoved ? ported.data?.context : (answered ?? slot.context)) ?? {};
}
