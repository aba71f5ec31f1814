import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useRef } from 'react';
import type { CommentContext, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft, Verdict } from '../../../../models/contracts/comments/drafts.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { reportSuccess } from '../../../api/notices.ts';
import {
  changeComposer,
  closeComposer,
  closeIdleEdits,
  unsentIn,
  useUnsavedEdits,
} from '../../../sync/composers.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import { finishReview } from '../../../sync/saved-drafts.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Problem } from '../../../ui/States.tsx';
import { useOpenTaskCount } from '../common/use-comments.ts';
import { FormComposer } from '../composer/FormComposer.tsx';
import { useFormText } from '../composer/use-form-text.ts';
import classes from './drafts.module.css';
import { VerdictChoice } from './VerdictChoice.tsx';

const EXCERPT_LENGTH = 120;

function placeOf({ comment, attribute, name: stored, line, message }: CommentContext): string {
  const general = t(attribute ? 'drafts.onDescription' : 'drafts.general');
  const name = message ? t('comments.message') : stored;
  const place = name && line ? `${name}:${line}` : (name ?? general);
  return comment ? t('drafts.reply', { place }) : place;
}

function DraftList({ drafts }: { drafts: readonly SavedDraft[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also from the keyboard
    <ol className={classes.list} aria-label={t('drafts.title')} tabIndex={0}>
      {drafts.map(({ id, context, body }) => (
        <li key={id}>
          <small>{placeOf(context)}</small>
          <bdi>{truncate(body, EXCERPT_LENGTH)}</bdi>
        </li>
      ))}
    </ol>
  );
}

function OpenTasks({
  review,
  drafts,
}: {
  review: number;
  drafts: readonly SavedDraft[];
}): ReactNode {
  const count =
    useOpenTaskCount(review) + drafts.filter(({ taskState }) => taskState === 'open').length;
  return count > 0 && <Problem>{t('tasks.warning', { count })}</Problem>;
}

interface Props {
  title: string;
  topic: Topic;
  drafts: readonly SavedDraft[];
  review: ReviewView | undefined;
  version: number | undefined;
  /** Absent for whoever can only comment. */
  verdict: Verdict | undefined;
  onVerdict(verdict: Verdict): void;
  onClose(): void;
}

export function FinishDialog(props: Props): ReactNode {
  const { title, topic, drafts, review, version, verdict, onVerdict, onClose } = props;
  const { slot, text: summary, attachments } = useFormText(topic, 'summary');
  const form = useForm({ initialValues: { summary: '' } });
  const unsaved = useUnsavedEdits(drafts);
  const lastRequest = useRef('');
  const chosen = verdict ?? 'comment';
  const count = drafts.length;

  async function finish(): Promise<void> {
    const body = {
      drafts: drafts.map(({ id }) => id),
      summary,
      attachments,
      verdict: chosen,
      version,
    };
    // The same request keeps its key, so trying again after a lost reply publishes once. It is the
    // summary's own key, so the comment's event clears the summary even then.
    const request = JSON.stringify(body);
    if (lastRequest.current !== request || !unsentIn(slot)) changeComposer(slot, {});
    lastRequest.current = request;

    closeIdleEdits();
    await finishReview(slot, body, unsentIn(slot)?.requestKey);
    closeComposer(slot);
    if (review) void refreshReview(review.id);
    reportSuccess(verdict ? t('finish.sent') : t('drafts.published', { count }));
    onVerdict('comment');
    onClose();
  }

  const action = verdict ? t(`finish.verdicts.${verdict}`) : t('drafts.confirm');
  const isSummaryNeeded = chosen === 'comment' && count === 0 && attachments.length === 0;
  return (
    <Dialog title={title} wide onClose={onClose}>
      <Form form={form} action={action} onSubmit={finish} onCancel={onClose}>
        {unsaved > 0 && <Problem>{t('drafts.unsaved', { count: unsaved })}</Problem>}
        {count > 0 && <DraftList drafts={drafts} />}
        <FormComposer
          slot={slot}
          label={t('finish.summary')}
          error={form.errors.summary}
          required={isSummaryNeeded}
        />
        {review && verdict && version && (
          <VerdictChoice
            review={review}
            version={version}
            value={verdict}
            onChange={onVerdict}
            onLeave={onClose}
          />
        )}
        {review && verdict === 'approve' && <OpenTasks review={review.id} drafts={drafts} />}
      </Form>
    </Dialog>
  );
}
