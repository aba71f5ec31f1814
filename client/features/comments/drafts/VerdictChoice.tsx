import { Anchor, Radio, Stack } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Verdict } from '../../../../models/contracts/comments/drafts.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import { isUpToDate } from '../../../sync/review-view.ts';
import { Problem } from '../../../ui/States.tsx';

const VERDICTS = ['comment', 'approve', 'requestChanges'] as const;

function effectOf(verdict: Verdict, { state, verdicts }: ReviewView): string {
  if (verdict === 'comment') return t('finish.effects.comment');
  const moves = verdicts && verdicts[verdict] !== state;
  if (verdict === 'requestChanges') return t(`finish.effects.${moves ? 'sendBack' : 'down'}`);
  if (moves) return t('finish.effects.approve');
  const count = verdicts?.missingApprovals;
  return count ? t('finish.effects.oneOfSeveral', { count }) : t('finish.effects.up');
}

interface Props {
  review: ReviewView;
  version: number;
  value: Verdict;
  onChange(verdict: Verdict): void;
  /** The reader goes to look at a newer version. */
  onLeave(): void;
}

export function VerdictChoice({ review, version, value, onChange, onLeave }: Props): ReactNode {
  const isOpen = (verdict: Verdict): boolean =>
    verdict === 'comment' || isUpToDate(review, version);
  const head = lastVersionToRead(review);
  return (
    <>
      {/* A verdict that is withdrawn leaves none chosen, so the form cannot be sent by mistake. */}
      <Radio.Group label={t('finish.verdict', { version })} value={isOpen(value) ? value : ''}>
        <Stack mt={8} gap="xs">
          {VERDICTS.map((verdict) => (
            <Radio
              key={verdict}
              value={verdict}
              required
              disabled={!isOpen(verdict)}
              label={t(`finish.verdicts.${verdict}`)}
              description={effectOf(verdict, review)}
              onChange={() => onChange(verdict)}
            />
          ))}
        </Stack>
      </Radio.Group>
      {!isOpen('approve') && (
        <Problem>
          {t('finish.outdated', { version: head })}{' '}
          <Anchor
            component={Link}
            to={`/reviews/${review.id}/v${version},${head}`}
            inherit
            underline="always"
            onClick={onLeave}
          >
            {t('review.showChanged')}
          </Anchor>
        </Problem>
      )}
    </>
  );
}
