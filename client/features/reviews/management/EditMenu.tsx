import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { act } from '../../../sync/review-view.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { TargetForm } from '../rework/TargetForm.tsx';
import { ChangeSelector } from './ChangeSelector.tsx';
import { AuthorForm, type FormProps } from './DetailForms.tsx';

const DescriptionForm = lazyPart(
  async () => (await import('../../comments/description/DescriptionForm.tsx')).DescriptionForm,
);

type Task = 'description' | 'author' | 'target' | 'append' | 'replace' | 'obliterate';

export function setReviewIsDraft({ id }: ReviewView, draft: boolean): void {
  act(call('PUT /reviews/:id/draft', { params: { id }, body: { draft } }));
}

function TaskDialog({ task, ...props }: FormProps & { task: Task }): ReactNode {
  const { id } = props.review;
  const navigate = useNavigate();
  const title = t(`manage.tasks.${task}`);
  if (task === 'obliterate') {
    const obliterate = (): Promise<void> =>
      call('DELETE /reviews/:id', { params: { id } }).then(() => navigate('/reviews'));
    return (
      <Confirm
        title={title}
        action={t('manage.obliterate')}
        destroys
        onConfirm={obliterate}
        onClose={props.onClose}
      >
        {t('manage.aboutObliterate', { id })}
      </Confirm>
    );
  }
  return (
    <Dialog title={title} wide={task !== 'author' && task !== 'target'} onClose={props.onClose}>
      {task === 'description' && <DescriptionForm {...props} />}
      {task === 'author' && <AuthorForm {...props} />}
      {task === 'target' && <TargetForm {...props} />}
      {(task === 'append' || task === 'replace') && <ChangeSelector {...props} mode={task} />}
    </Dialog>
  );
}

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
