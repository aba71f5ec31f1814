import { Button, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { StandalonePage } from '../../../ui/Page.tsx';

/** It asks first, because mail programs open links to check them. */
export function UnsubscribePage(): ReactNode {
  const { key = '' } = useParams();
  const id = Number(useSearchParams()[0].get('review')) || undefined;
  const [outcome, setOutcome] = useState<string | null>(null);

  function unsubscribe(review?: number): void {
    call('POST /unsubscribe/:key', { params: { key }, body: { review } }).then(
      () =>
        setOutcome(review ? t('unsubscribe.reviewDone', { id: review }) : t('unsubscribe.allDone')),
      reportFailure,
    );
  }

  return (
    <StandalonePage title={t('unsubscribe.title')}>
      <Text role="status">{outcome ?? t('unsubscribe.about')}</Text>
      {!outcome && id && (
        <Button onClick={() => unsubscribe(id)}>{t('unsubscribe.review', { id })}</Button>
      )}
      {!outcome && (
        <Button variant={id ? 'default' : 'filled'} onClick={() => unsubscribe()}>
          {t('unsubscribe.all')}
        </Button>
      )}
    </StandalonePage>
  );
}
