import { TagsInput, UnstyledButton } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { hasLabel, labelKey } from '../../../../models/rules/reviews/labels.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { colourOf } from './LabelList.tsx';
import classes from './labels.module.css';

const MAX_SUGGESTED = 8;

interface Props {
  review: ReviewView;
  onClose(): void;
}

export function LabelsDialog({ review, onClose }: Props): ReactNode {
  const [previous] = useState(review.labels);
  const form = useForm({ initialValues: { labels: previous } });
  const [typed, setTyped] = useState('');
  const inUse = useCall('GET /labels', {}).data?.labels ?? [];
  const suggested = inUse
    .filter((name) => !hasLabel(form.values.labels, name))
    .filter((name) => labelKey(name).includes(labelKey(typed)))
    .slice(0, MAX_SUGGESTED);

  function add(name: string): void {
    form.setFieldValue('labels', [...form.values.labels, name]);
    setTyped('');
  }

  async function save(values: typeof form.values): Promise<void> {
    const labels = [...values.labels, typed];
    const params = { id: review.id };
    applyReviews(await call('PUT /reviews/:id/labels', { params, body: { labels, previous } }));
    onClose();
  }

  return (
    <Dialog title={t('labels.edit')} onClose={onClose}>
      <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
        <div>
          <TagsInput
            label={t('labels.title')}
            description={t('labels.about')}
            searchValue={typed}
            onSearchChange={setTyped}
            // A new chip can wrap the field, and move Save away from under the click.
            acceptValueOnBlur={false}
            data-autofocus
            {...form.getInputProps('labels')}
          />
          <div className={classes.suggestions}>
            {suggested.map((name) => (
              <UnstyledButton
                key={name}
                className={classes.label}
                style={colourOf(name)}
                aria-label={t('labels.add', { name })}
                // The field keeps the focus, for the next label.
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => add(name)}
              >
                {name}
              </UnstyledButton>
            ))}
          </div>
        </div>
      </Form>
    </Dialog>
  );
}
