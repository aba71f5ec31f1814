import { Anchor, Popover } from '@mantine/core';
import { t } from 'i18next';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import type { SuggestedReviewer } from '../../../../models/contracts/reviews/rework.ts';
import { bareId } from '../../../../models/rules/people/principals.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { act } from '../../../sync/review-view.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import classes from './rework.module.css';

function reasonFor({ files, lines }: SuggestedReviewer): string {
  const owns = files > 0 && t('suggested.files', { count: files });
  const wrote = lines > 0 && t('suggested.lines', { count: lines });
  return [owns, wrote].filter(Boolean).join(' · ');
}

/**
 * Suggested reviewers, with reasons. They load late, so they sit behind a link and move nothing.
 */
export function SuggestedReviewers({ review }: { review: ReviewView }): ReactNode {
  const params = { id: review.id };
  const revision = `${review.versions.length} ${review.author} ${review.participants}`;
  const { data } = useCall('GET /reviews/:id/suggested-reviewers', { params }, revision);
  const shown = (data?.reviewers ?? []).filter(({ id }) => !review.participants.includes(id));
  if (shown.length === 0) return null;

  function add(id: string): void {
    const body = { participants: [{ id, required: false }] };
    act(call('POST /reviews/:id/participants', { params, body }));
  }

  return (
    <Popover position="bottom-end" shadow="md" width={280} trapFocus returnFocus>
      <Popover.Target>
        <Anchor component="button" inherit>
          {t('suggested.offer', { count: shown.length })}
        </Anchor>
      </Popover.Target>
      <Popover.Dropdown className={classes.suggested}>
        {shown.map((one) => (
          <div key={one.id}>
            <Principal id={one.id} linked />
            <IconButton
              small
              label={t('suggested.add', { id: bareId(one.id) })}
              onClick={() => add(one.id)}
            >
              <Plus />
            </IconButton>
            <small>{reasonFor(one)}</small>
          </div>
        ))}
      </Popover.Dropdown>
    </Popover>
  );
}
