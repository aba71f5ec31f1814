import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Loaded } from '../../../api/use-call.ts';

/** Nothing while a line loads, and a way to retry if it could not. */
export function Unread({ of: { failure, reload } }: { of: Loaded<unknown> }): ReactNode {
  return (
    failure && (
      <Anchor component="button" inherit title={failure.message} onClick={reload}>
        {t('relations.retry')}
      </Anchor>
    )
  );
}
