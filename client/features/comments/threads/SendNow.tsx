import { t } from 'i18next';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { useCall } from '../../../api/use-call.ts';
import { delayedMail, mailWaitingComments } from '../../../sync/delayed-mail.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useReviewComments } from '../common/use-comments.ts';

/** Shows while the viewer's comments on a review wait to be mailed. */
export function SendNow({ review: id }: { review: number }): ReactNode {
  const user = useUser()?.id;
  const own = useReviewComments(id).filter((comment) => comment.user === user);
  const { sendings } = useSnapshot(delayedMail());
  const { data } = useCall(
    'GET /reviews/:id/comments/notify',
    pageData().config.mail.enabled && own.length > 0 ? { params: { id } } : null,
    [sendings, ...own.map((one) => `${one.id} ${one.updated} ${one.edits}`)].join(),
  );
  if (!data?.count) return null;

  const label = t('delayedMail.send', { count: data.count });
  return (
    <IconButton
      label={label}
      tip={`${label}. ${t('delayedMail.about')}`}
      onClick={() => mailWaitingComments(id)}
    >
      <Mail /> {data.count}
    </IconButton>
  );
}
