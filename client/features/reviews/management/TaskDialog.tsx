import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../../api/call.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { DescriptionForm } from '../../comments/description/DescriptionForm.tsx';
import { TargetForm } from '../rework/TargetForm.tsx';
import { ChangeSelector } from './ChangeSelector.tsx';
import { AuthorForm, type FormProps } from './DetailForms.tsx';

export type Task = 'description' | 'author' | 'target' | 'append' | 'replace' | 'obliterate';

export function TaskDialog({ task, ...props }: FormProps & { task: Task }): ReactNode {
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
