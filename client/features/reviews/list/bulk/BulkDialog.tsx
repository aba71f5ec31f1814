import { Button, Group, Progress, Stack, TagsInput, Textarea } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../../models/rules/reviews/descriptions.ts';
import { byUse } from '../../../../../models/rules/reviews/labels.ts';
import { asFailure } from '../../../../api/failure.ts';
import { reportSuccess } from '../../../../api/notices.ts';
import { useCall } from '../../../../api/use-call.ts';
import { Dialog } from '../../../../ui/Dialog.tsx';
import { Form } from '../../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../../ui/people/PrincipalPicker.tsx';
import { applyAction, type BulkAction, type BulkInput } from './actions.ts';
import classes from './bulk.module.css';

interface Props {
  action: BulkAction;
  reviews: readonly ReviewSummary[];
  /** Called for each review that was not refused. */
  onDone(id: number): void;
  onClose(): void;
}

/** `typed` is a label that has not been ended with Enter yet. */
type Values = BulkInput & { typed: string };

interface Outcome {
  review: ReviewSummary;
  refusal: string | null;
}

type FieldProps = Pick<Props, 'action' | 'reviews'> & { form: UseFormReturnType<Values> };

function LabelsField({ action, reviews, form }: FieldProps): ReactNode {
  const inUse = useCall('GET /labels', action === 'addLabels' ? {} : null).data?.labels;
  return (
    <TagsInput
      label={t('labels.title')}
      data={inUse ?? byUse(reviews.map(({ labels }) => labels))}
      required={form.values.labels.length === 0}
      searchValue={form.values.typed}
      onSearchChange={(typed) => form.setFieldValue('typed', typed)}
      acceptValueOnBlur={false}
      comboboxProps={{ position: 'top', shadow: 'md' }}
      maxDropdownHeight={140}
      data-autofocus
      {...form.getInputProps('labels')}
    />
  );
}

function Field(props: FieldProps): ReactNode {
  const { action, form } = props;
  if (action === 'addLabels' || action === 'removeLabels') return <LabelsField {...props} />;
  if (action === 'addReviewers') {
    return (
      <PrincipalPicker
        label={t('bulk.reviewers')}
        required
        peopleOnly
        {...form.getInputProps('reviewers')}
      />
    );
  }
  return <Textarea label={t('bulk.comment')} data-autofocus {...form.getInputProps('text')} />;
}

function Refusals({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const refused = outcomes.filter(({ refusal }) => refusal !== null);
  if (refused.length === 0) return null;
  return (
    <ul className={classes.refusals} aria-label={t('bulk.refused')}>
      {refused.map(({ review: { id, description }, refusal }) => (
        <li key={id}>
          <Link to={`/reviews/${id}`} target="_blank">
            #{id} {splitDescription(description).title}
          </Link>
          <p>{refusal}</p>
        </li>
      ))}
    </ul>
  );
}

/** Asks, acts on one review after another, and lists those that were refused. Closing stops it. */
export function BulkDialog({ action, reviews, onDone, onClose }: Props): ReactNode {
  const form = useForm<Values>({
    initialValues: { labels: [], typed: '', reviewers: [], text: '' },
  });
  const [outcomes, setOutcomes] = useState<Outcome[] | null>(null);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return (): void => {
      isOpen.current = false;
    };
  }, []);

  async function run({ typed, ...values }: Values): Promise<void> {
    const input = { ...values, labels: [...values.labels, typed.trim()].filter(Boolean) };
    const all: Outcome[] = [];
    setOutcomes([]);
    for (const review of reviews) {
      if (!isOpen.current) return;
      const refusal = await applyAction(action, review, input).then(
        () => null,
        (error: unknown) => asFailure(error).message,
      );
      if (refusal === null) onDone(review.id);
      all.push({ review, refusal });
      setOutcomes([...all]);
    }
    if (all.some(({ refusal }) => refusal !== null)) return;
    reportSuccess(t('bulk.allDone', { count: all.length }));
    if (isOpen.current) onClose();
  }

  const name = t(`bulk.actions.${action}`);
  const total = reviews.length;
  const done = outcomes?.filter(({ refusal }) => refusal === null).length ?? 0;
  const isRunning = outcomes !== null && outcomes.length < total;
  return (
    <Dialog title={t('bulk.dialog', { action: name, count: total })} onClose={onClose}>
      {outcomes === null ? (
        <Form form={form} action={name} onSubmit={run} onCancel={onClose}>
          <Field action={action} reviews={reviews} form={form} />
        </Form>
      ) : (
        <Stack gap="sm">
          <span role="status">
            {t('bulk.progress', { done, total, refused: outcomes.length - done })}
          </span>
          {isRunning && <Progress value={(100 * outcomes.length) / total} aria-label={name} />}
          <Refusals outcomes={outcomes} />
          <Group justify="end">
            <Button variant="default" autoFocus onClick={onClose}>
              {t(isRunning ? 'bulk.stop' : 'common.ok')}
            </Button>
          </Group>
        </Stack>
      )}
    </Dialog>
  );
}
