import { t } from 'i18next';
import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useEditor } from '../../../ui/hooks/use-editor.ts';

/** Opens the review's shared editor at a thread's line. */
export function FixTogether({ root, review }: { root: Comment; review: number }): ReactNode {
  const { pending, canUpdate } = useRoom('review', review).data?.review ?? {};
  const isAllowed = useRoom('edits').data?.allowed ?? true;
  const showEditor = useEditor();
  const [isOpening, setOpening] = useState(false);
  if (!pending || !canUpdate || !isAllowed) return null;

  function open(): void {
    if (isOpening) return;
    setOpening(true);
    call('POST /comments/:id/fix', { params: { id: root.id } })
      .then(
        ({ edits, key, line }) => showEditor({ edit: edits[0]?.id, file: key, line }),
        reportFailure,
      )
      .finally(() => setOpening(false));
  }

  return (
    <button type="button" data-fixes aria-busy={isOpening} onClick={open}>
      <PencilLine /> {t('threads.fix')}
    </button>
  );
}
