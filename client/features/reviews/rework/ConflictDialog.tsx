import { Divider, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { isPushedByCommit } from '../../../../models/rules/reviews/stacks.ts';
import { shellWord } from '../../../../models/rules/shell.ts';
import { call } from '../../../api/call.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { ResolveButton } from '../../editing/editor/ResolveButton.tsx';
import { ConflictFiles } from './ConflictFiles.tsx';
import { isOnOpenParent } from './on-parent.ts';

function Steps({ review }: { review: ReviewView }): ReactNode {
  const { id, branch } = review;
  const { rev, base, hasMergedBase } = headVersion(review);
  if (isOnOpenParent(review)) {
    const push = isPushedByCommit(review)
      ? `-o stack origin ${shellWord(`HEAD:refs/for/${branch}`)}`
      : `origin HEAD:refs/reviews/${id}`;
    return (
      <>
        <Text size="sm">{t('update.pushStack')}</Text>
        <Copyable text={`git push ${push}`} />
      </>
    );
  }
  const target = shellWord(`origin/${branch}`);
  const resolve = hasMergedBase
    ? `git checkout FETCH_HEAD && git merge ${target}`
    : `git rebase --onto ${target} ${base} FETCH_HEAD`;
  return (
    <>
      <Text size="sm">{t('update.fetch')}</Text>
      <Copyable
        text={`git fetch origin refs/reviews/${id}/${rev} ${shellWord(`refs/heads/${branch}`)}`}
      />
      <Copyable text={resolve} />
      <Text size="sm">{t('update.push')}</Text>
      <Copyable text={`git push origin HEAD:refs/reviews/${id}`} />
    </>
  );
}

interface Props {
  review: ReviewView;
  /** Why an update was refused, where only one of the review's commits conflicts. */
  refusal: string | null;
  onClose(): void;
}

/** The two ways out of a conflict: the editor, and a clone. */
export function ConflictDialog({ review, refusal, onClose }: Props): ReactNode {
  const { id, drift } = review;
  return (
    <Dialog title={t('update.title')} wide onClose={onClose}>
      <Stack gap="xs">
        <Text size="sm">{refusal ?? t('update.files')}</Text>
        {drift && !refusal && <ConflictFiles {...drift} />}
        <div>
          <ResolveButton
            data-autofocus
            resolves={(edit) => edit.review === id}
            open={() => call('POST /reviews/:id/resolve-update', { params: { id } })}
          />
        </div>
        <Divider my="xs" />
        <Steps review={review} />
      </Stack>
    </Dialog>
  );
}
