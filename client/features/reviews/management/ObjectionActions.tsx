import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';

interface Props {
  review: number;
  objector: string;
}

const DismissDialog = lazyDialog(async () => (await import('./DismissDialog.tsx')).DismissDialog);

/** The actions with which the viewer can resolve an objection. */
export function ObjectionActions(props: Props): ReactNode {
  const user = useUser();
  const [isDismissing, setDismissing] = useState(false);
  const { review: id } = props;
  const withdraw = (): Promise<unknown> =>
    call('POST /reviews/:id/vote', { params: { id }, body: { vote: 'clear' } }).then(
      () => refreshReview(id),
      reportFailure,
    );
  const isOwn = user?.id === props.objector;
  if (!isOwn && !user?.isAdmin) return <small>{t('objections.waysOut')}</small>;
  return (
    <>
      <Anchor component="button" inherit onClick={isOwn ? withdraw : () => setDismissing(true)}>
        {t(isOwn ? 'objections.withdraw' : 'objections.dismiss')}
      </Anchor>
      {isDismissing && <DismissDialog {...props} onClose={() => setDismissing(false)} />}
    </>
  );
}
