import { Fieldset, Group, Radio, Stack, Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { SharedEdit } from '../../../models/contracts/files/edits.ts';
import { snapshotOf } from '../../../models/rules/editing/documents.ts';
import { call } from '../../api/call.ts';
import { Failure } from '../../api/failure.ts';
import { useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { Person } from '../../ui/people/Person.tsx';
import { adopt } from './edit-calls.ts';
import type { EditSession } from './edit-session.ts';

const CHOICES = ['review', 'shelve', 'submit'] as const;

interface Props {
  edit: SharedEdit;
  session: EditSession;
  onShow(key: string): void;
  onClose(): void;
}

/** `review` is the one that gets a new version, if any does. */
function SaveForm(props: Props & { review: number | null }): ReactNode {
  const { edit, review, session, onShow, onClose } = props;
  const { id, branch, authors } = edit;
  const entered = session.saveForm;
  const field = review === null ? 'description' : 'comment';
  const form = useForm({
    initialValues: { ...entered, description: entered.description || entered.comment },
    onValuesChange: (values) => session.keepSaveForm(values),
  });
  const [isBusy, setBusy] = useState(false);
  const me = useUser()?.id;
  const partners = authors.filter((author) => author !== me);
  const { choice } = form.values;

  /** The merge that a save brought may have left a conflict, which is resolved in the editor. */
  async function returnToConflict(): Promise<boolean> {
    const [latest] = await adopt(call('GET /edits/:id', { params: { id } }));
    const clashing = latest?.files.find(
      ({ key, clash, original }) =>
        clash &&
        !edit.files.some((was) => was.key === key && was.original?.content === original?.content),
    );
    if (clashing) onShow(clashing.key);
    return clashing !== undefined;
  }

  async function save(values: typeof form.values): Promise<void> {
    if (values[field].trim() === '') {
      const text = t(review === null ? 'editor.save.needsDescription' : 'editor.save.needsComment');
      throw new Failure(400, text, { [field]: text });
    }
    const body = {
      action: choice === 'submit' ? 'submit' : 'shelve',
      requestReview: choice === 'review',
      [field]: values[field],
      snapshot: snapshotOf(session.doc),
    } as const;
    setBusy(true);
    session.tell({ saving: true });
    try {
      await call('POST /edits/:id/save', { params: { id }, body });
      await adopt(call('GET /edits/:id', { params: { id } }));
    } catch (error) {
      const isConflict = error instanceof Failure && error.status === 409;
      if (!isConflict || !(await returnToConflict())) throw error;
    } finally {
      session.tell({ saving: false });
      setBusy(false);
    }
    onClose();
  }

  const action =
    review === null ? t(`editor.save.choices.${choice}`, { branch }) : t('editor.save.asVersion');
  return (
    <Dialog title={t('editor.save.title')} onClose={onClose} wide>
      <Form form={form} action={action} onSubmit={save} onCancel={onClose}>
        <Fieldset variant="unstyled" disabled={isBusy}>
          <Stack gap="md">
            {review !== edit.review && (
              <Text size="sm">
                {t('editor.save.outlived', { review: edit.review ?? 0, branch })}
              </Text>
            )}
            <Textarea
              label={t(`editor.save.${field}`)}
              description={review !== null && t('editor.save.commentAbout')}
              autosize
              minRows={4}
              maxRows={14}
              data-autofocus
              onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
                if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
              }}
              {...form.getInputProps(field)}
            />
            {review === null && (
              <Radio.Group label={t('editor.save.how')} {...form.getInputProps('choice')}>
                <Stack gap="xs" mt="xs">
                  {CHOICES.map((one) => (
                    <Radio
                      key={one}
                      value={one}
                      label={t(`editor.save.choices.${one}`, { branch })}
                    />
                  ))}
                </Stack>
              </Radio.Group>
            )}
            {partners.length > 0 && (
              <Group gap="sm" fz="sm">
                <Text size="sm" c="dimmed">
                  {t('editor.save.coAuthors')}
                </Text>
                {partners.map((partner) => (
                  <Person key={partner} id={partner} />
                ))}
              </Group>
            )}
          </Stack>
        </Fieldset>
      </Form>
    </Dialog>
  );
}

/** A review that was committed meanwhile takes no more versions. */
function ReviewSaveForm({ review, ...props }: Props & { review: number }): ReactNode {
  const isPending = useRoom('review', review).data?.review.pending ?? true;
  return <SaveForm key={`${isPending}`} {...props} review={isPending ? review : null} />;
}

export function SaveDialog(props: Props): ReactNode {
  const { review } = props.edit;
  if (review === null) return <SaveForm {...props} review={null} />;
  return <ReviewSaveForm {...props} review={review} />;
}
