import { Badge, Button } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ChangeView } from '../../../../models/contracts/repositories/changes.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { callKey } from '../../../api/queries.ts';
import { useUser } from '../../../api/session.ts';
import { useRefetchOnChange } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';

function Switch({ change: { id, depot, user, cleanedUp } }: { change: ChangeView }): ReactNode {
  const viewer = useUser();
  const params = { id };
  useRefetchOnChange(callKey('GET /changes/:id', { params }), useRoom('files', depot).data?.mark);
  const toggle = (): Promise<unknown> =>
    call('PUT /changes/:id/discarded', { params, body: { discarded: !cleanedUp } }).catch(
      reportFailure,
    );
  return (
    <>
      {cleanedUp && <Badge>{t('change.discarded')}</Badge>}
      {(viewer?.id === user || viewer?.isAdmin) && (
        <Button variant="default" onClick={toggle}>
          {t(cleanedUp ? 'change.restore' : 'change.discard')}
        </Button>
      )}
    </>
  );
}

/** For a shelved change that is in no review. It asks nothing first, since it can be undone. */
export function DiscardButton({ change }: { change: ChangeView }): ReactNode {
  return change.status === 'pending' && change.review === null && <Switch change={change} />;
}
