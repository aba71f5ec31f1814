import { Textarea, type TextareaProps } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export function CommitMessageField(props: TextareaProps): ReactNode {
  return (
    <Textarea
      label={t('review.commitMessage')}
      required
      autosize
      minRows={3}
      maxRows={16}
      {...props}
    />
  );
}
