import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { act } from '../../../sync/review-view.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import type { Task } from './TaskDialog.tsx';

export function setReviewIsDraft({ id }: ReviewView, draft: boolean): void {
  act(call('PUT /reviews/:id/draft', { params: { id }, body: { draft } }));
}

const TaskDialog = lazyDialog(async () => (await import('./TaskDialog.tsx')).TaskDialog);

/** The menu of a review's rarer actions. */
export function EditMenu({ review }: { review: ReviewView }): ReactNode {
  const [task, setTask] = useState<Task | null>(null);
  if (!useUser()) return null;

  const item = (one: Task): ReactNode => (
    <Menu.Item c={one === 'obliterate' ? 'var(--bad)' : undefined} onClick={() => setTask(one)}>
      {t(`manage.tasks.${one}`)}
    </Menu.Item>
  );
  const canBeDraft =
    review.canEditAuthor && review.pending && !review.draft && review.state.startsWith('needs');
  const refresh = (): void =>
    act(
      call('POST /reviews/:id/refreshProjects', { params: { id: review.id } }).then((one) => ({
        reviews: [one],
      })),
    );

  return (
    <>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button
            variant="default"
            h={26}
            px={8}
            aria-label={t('manage.menu')}
            rightSection={<ChevronDown />}
          >
            {t('common.edit')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {review.canEditReviewers && item('description')}
          {review.canEditAuthor && item('author')}
          {review.changeModify && review.pending && item('target')}
          {canBeDraft && (
            <Menu.Item onClick={() => setReviewIsDraft(review, true)}>
              {t('manage.toDraft')}
            </Menu.Item>
          )}
          <Menu.Item onClick={refresh}>{t('manage.refreshProjects')}</Menu.Item>
          {review.changeModify && (
            <>
              <Menu.Label>{t('manage.addChange')}</Menu.Label>
              {review.pending && item('append')}
              {item('replace')}
            </>
          )}
          {review.canObliterate && <Menu.Divider />}
          {review.canObliterate && item('obliterate')}
        </Menu.Dropdown>
      </Menu>
      {task && <TaskDialog task={task} review={review} onClose={() => setTask(null)} />}
    </>
  );
}
