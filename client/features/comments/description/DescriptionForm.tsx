import { Button, Checkbox } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import {
  closeComposer,
  closeIdleEdits,
  openComposer,
  startingFrom,
  typeInComposer,
} from '../../../sync/composers.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Form } from '../../../ui/Form.tsx';
import { SaveConflict } from '../../../ui/SaveConflict.tsx';
import { FormComposer } from '../composer/FormComposer.tsx';
import { useFormText } from '../composer/use-form-text.ts';

/** Cancel discards the edit. Closing its dialog keeps it for the next time. */
export function DescriptionForm({
  review,
  onClose,
}: {
  review: ReviewView;
  onClose(): void;
}): ReactNode {
  const { id, description, attachments: files = [] } = review;
  const { slot, unsent, text, attachments } = useFormText(`reviews/${id}`, 'description');
  const form = useForm({ initialValues: { description: '', updateOriginalChangelist: false } });
  /** Someone else's description, which the writer has chosen to replace. */
  const [overruled, overrule] = useState<string | null>(null);
  const previous = overruled ?? unsent?.original?.body ?? description;
  const isOwnShelf = slot.user === headVersion(review).user && review.pending;
  const inBranch = { params: { name: review.depot }, query: { branch: review.branch } };
  const template = useCall('GET /depots/:name/template', inBranch).data?.text;

  function start(): void {
    const ids = files.map((file) => file.id);
    openComposer(
      slot,
      startingFrom({ body: description, attachments: ids, attachmentDetails: files, edits: 0 }),
    );
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: it starts from the review as it was then
  useLayoutEffect(() => {
    start();
    return closeIdleEdits;
  }, []);

  function close(): void {
    closeComposer(slot);
    onClose();
  }

  function takeTheirs(): void {
    closeComposer(slot);
    overrule(null);
    start();
  }

  async function save({ updateOriginalChangelist }: typeof form.values): Promise<void> {
    // Files that someone else has attached meanwhile stay.
    const theirs = files
      .map((file) => file.id)
      .filter((file) => !unsent?.original?.attachments.includes(file));
    const body = {
      description: text,
      previous,
      updateOriginalChangelist,
      attachments: [...attachments, ...theirs],
    };
    applyReviews(await call('POST /reviews/:id/describe', { params: { id }, body }));
    close();
  }

  return (
    <Form form={form} action={t('common.save')} onSubmit={save} onCancel={close}>
      <FormComposer
        slot={slot}
        label={t('projects.description')}
        description={t('manage.aboutDescription')}
        error={form.errors.description}
        required
        minRows={5}
      />
      {template && !text.includes(template.split('\n', 1).join()) && (
        <Button
          variant="default"
          w="fit-content"
          onClick={() => typeInComposer(slot, `${text.trimEnd()}\n\n${template}`)}
        >
          {t('manage.useTemplate')}
        </Button>
      )}
      {isOwnShelf && (
        <Checkbox
          label={t('manage.updateOriginal')}
          {...form.getInputProps('updateOriginalChangelist', { type: 'checkbox' })}
        />
      )}
      {description !== previous && description !== text.trim() && (
        <SaveConflict onTakeTheirs={takeTheirs} onKeepMine={() => overrule(description)} />
      )}
    </Form>
  );
}
