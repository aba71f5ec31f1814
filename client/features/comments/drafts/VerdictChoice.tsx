import { Radio, Stack } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Verdict } from '../../../../models/contracts/comments/drafts.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';

const VERDICTS = ['comment', 'approve', 'requestChanges'] as const;

/** What a verdict will do, as far as the review's transitions tell. */
function effectOf(verdict: Verdict, { transitions }: ReviewView): string {
  if (verdict === 'comment') return t('finish.effects.comment');
  if (verdict === 'approve')
    return t('approved' in transitions ? 'finish.effects.approve' : 'finish.effects.up');
  return t('needsRevision' in transitions ? 'finish.effects.sendBack' : 'finish.effects.down');
}

interface Props {
  review: ReviewView;
  version: number;
  value: Verdict;
  onChange(verdict: Verdict): void;
}

export function VerdictChoice({ review, version, value, onChange }: Props): ReactNode {
  return (
    <Radio.Group label={t('finish.verdict', { version })} value={value}>
      <Stack mt={8} gap="xs">
        {VERDICTS.map((verdict) => (
          <Radio
            key={verdict}
            value={verdict}
            label={t(`finish.verdicts.${verdict}`)}
            description={effectOf(verdict, review)}
            onChange={() => onChange(verdict)}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}
