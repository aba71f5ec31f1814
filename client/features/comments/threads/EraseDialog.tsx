import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { erase } from '../common/actions.ts';

export type Erasure = NonNullable<Comment['erased']>;

export function EraseDialog({
  comment,
  erasure,
  onClose,
}: {
  comment: Comment;
  erasure: Erasure;
  onClose(): void;
}): ReactNode {
  return (
    <Dialog title={t(`comments.erase.${erasure}.title`)} onClose={onClose}>
      <Form
        form={useForm()}
        action={t(`comments.erase.${erasure}.action`)}
        onSubmit={() => erase(comment, erasure).then(onClose)}
        onCancel={onClose}
      >
        <Text>{t(`comments.erase.${erasure}.about`)}</Text>
      </Form>
    </Dialog>
  );
}
