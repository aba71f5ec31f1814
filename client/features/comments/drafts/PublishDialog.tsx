import { Group, Radio, Textarea } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, use, useRef } from 'react';
import type { CommentContext, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { newRequestKey } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { closeIdleEdits, useUnsavedEdits } from '../../../sync/composers.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import { publishSavedDrafts } from '../../../sync/saved-drafts.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Problem } from '../../../ui/States.tsx';
import { ShownVersion } from '../common/shown-version.ts';
import classes from './drafts.module.css';

const EXCERPT_LENGTH = 120;
const CHOICES = ['none', 'up', 'down'] as const;

export interface PublishValues {
  summary: string;
  choice: (typeof CHOICES)[number];
}

/** Absent for a change, and for a review's author. */
export interface VoteTarget {
  review: number;
  /** The version that the voter has seen. */
  version: number;
}

function placeOf({ comment, attribute, name, line }: CommentContext): string {
  const general = t(attribute ? 'drafts.onDescription' : 'drafts.general');
  const place = name && line ? `${name}:${line}` : (name ?? general);
  return comment ? t('drafts.reply', { place }) : place;
}

interface Props {
  topic: Topic;
  user: string;
  drafts: readonly SavedDraft[];
  voteTarget: VoteTarget | undefined;
  form: UseFormReturnType<PublishValues>;
  onClose(): void;
}

export function PublishDialog({
  topic,
  user,
  drafts,
  voteTarget,
  form,
  onClose,
}: Props): ReactNode {
  const unsaved = useUnsavedEdits(drafts);
  const attempt = useRef({ request: '', key: '' });
  const count = drafts.length;
  const shown = use(ShownVersion);

  async function publish({ summary, choice }: PublishValues): Promise<void> {
    const vote = voteTarget && choice !== 'none' ? choice : undefined;
    const version = voteTarget?.version ?? shown;
    const body = { drafts: drafts.map(({ id }) => id), summary, vote, version };
    // The same request keeps its key, so trying again after a lost reply publishes once.
    const request = JSON.stringify(body);
    if (attempt.current.request !== request) attempt.current = { request, key: newRequestKey() };

    closeIdleEdits();
    await publishSavedDrafts({ topic, user }, body, attempt.current.key);
    if (voteTarget) void refreshReview(voteTarget.review);
    reportSuccess(t('drafts.published', { count }));
    form.reset();
    onClose();
  }

  return (
    <Dialog title={t('drafts.publish', { count })} wide onClose={onClose}>
      <Form form={form} action={t('drafts.confirm')} onSubmit={publish} onCancel={onClose}>
        {unsaved > 0 && <Problem>{t('drafts.unsaved', { count: unsaved })}</Problem>}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also from the keyboard */}
        <ol className={classes.list} aria-label={t('drafts.title')} tabIndex={0}>
          {drafts.map(({ id, context, body }) => (
            <li key={id}>
              <small>{placeOf(context)}</small>
              <bdi>{truncate(body, EXCERPT_LENGTH)}</bdi>
            </li>
          ))}
        </ol>
        <Textarea
          label={t('drafts.summary')}
          autosize
          minRows={3}
          maxRows={10}
          data-autofocus
          {...form.getInputProps('summary')}
        />
        {voteTarget && (
          <Radio.Group
            label={t('drafts.vote', { version: voteTarget.version })}
            {...form.getInputProps('choice')}
          >
            <Group mt={6} gap="sm">
              {CHOICES.map((choice) => (
                <Radio key={choice} value={choice} label={t(`drafts.choices.${choice}`)} />
              ))}
            </Group>
          </Radio.Group>
        )}
      </Form>
    </Dialog>
  );
}
