import { Button, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommentView } from '../../../models/contracts/comments.ts';
import { call } from '../../api/call.ts';
import { reportFailure, reportSuccess } from '../../api/notices.ts';
import { useUser } from '../../api/session.ts';
import { useCall } from '../../api/use-call.ts';

/** Shows while the viewer's comments on a review wait to be mailed. */
export function SendNow({
  review: id,
  comments,
}: {
  review: number;
  comments: readonly CommentView[];
}): ReactNode {
  const user = useUser()?.id;
  const own = comments.filter((comment) => comment.user === user);
  const freshness = own.map((one) => `${one.id} ${one.updated} ${one.edits}`).join();
  const { data, reload } = useCall(
    'GET /reviews/:id/comments/notify',
    own.length > 0 ? { params: { id } } : null,
    freshness,
  );
  if (!data?.count) return null;

  async function send(): Promise<void> {
    const { count } = await call('POST /reviews/:id/comments/notify', { params: { id } });
    reportSuccess(t('delayedMail.sending', { count }));
    reload();
  }

  const label = t('delayedMail.send', { count: data.count });
  return (
    <Tooltip label={`${label}. ${t('delayedMail.about')}`} multiline maw={280}>
      <Button
        variant="default"
        px={8}
        leftSection={<Mail />}
        aria-label={label}
        onClick={() => send().catch(reportFailure)}
      >
        {data.count}
      </Button>
    </Tooltip>
  );
}
