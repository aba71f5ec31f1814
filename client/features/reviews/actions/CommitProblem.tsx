import { Anchor, Spoiler } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Problem } from '../../../ui/States.tsx';

const LINE_PX = 20;
const FOLDED_LINES = 2;

/** Why a commit failed. A conflict can name many files, so the rest is a click away. */
export function CommitProblem({ reason, url }: { reason: string; url?: string }): ReactNode {
  return (
    <Problem>
      <Spoiler
        maxHeight={FOLDED_LINES * LINE_PX}
        lh={`${LINE_PX}px`}
        showLabel={t('common.showMore')}
        hideLabel={t('common.showLess')}
        styles={{ control: { fontSize: 'inherit' } }}
      >
        {reason}{' '}
        {url && (
          <Anchor href={url} target="_blank" rel="noreferrer" inherit underline="always">
            {t('commitQueue.seeRun')}
          </Anchor>
        )}
      </Spoiler>
    </Problem>
  );
}
