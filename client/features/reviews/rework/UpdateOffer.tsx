import { Anchor, Stack, Text, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { MergeConflicts } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { isPushedByCommit } from '../../../../models/rules/reviews/stacks.ts';
import { shellWord } from '../../../../models/rules/shell.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import classes from './rework.module.css';

function isOnOpenParent({ blockers }: ReviewView): boolean {
  return blockers.some((blocker) => blocker.kind === 'parent' && blocker.status === 'open');
}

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

function ConflictHelp({ review, drift }: { review: ReviewView; drift: MergeConflicts }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const more = drift.count - drift.files.length;
  return (
    <>
      <Anchor component="button" inherit onClick={() => setOpen(true)}>
        {t('update.resolve')}
      </Anchor>
      {isOpen && (
        <Dialog title={t('update.title')} wide onClose={() => setOpen(false)}>
          <Stack gap="xs">
            <Text size="sm">{t('update.files')}</Text>
            <ul className={classes.files}>
              {drift.files.map((file) => (
                <li key={file}>
                  <code>{file}</code>
                </li>
              ))}
              {more > 0 && <li>{t('blockers.others', { count: more })}</li>}
            </ul>
            <Steps review={review} />
          </Stack>
        </Dialog>
      )}
    </>
  );
}

/** For a review that has fallen behind: one click if it merges cleanly, and else the commands. */
export function UpdateOffer({ review }: { review: ReviewView }): ReactNode {
  const { id, drift, branch, versions } = review;
  const navigate = useNavigate();
  const [isBusy, setBusy] = useState(false);
  if (!drift || !review.canUpdate) return null;
  if (drift.count > 0) return <ConflictHelp review={review} drift={drift} />;

  async function update(): Promise<void> {
    const version = versions.length;
    applyReviews(await call('POST /reviews/:id/rebase', { params: { id }, body: { version } }));
    await navigate(`/reviews/${id}/v${version + 1}`);
  }

  function start(): void {
    setBusy(true);
    update()
      .catch(reportFailure)
      .finally(() => setBusy(false));
  }

  return (
    <Tooltip label={t('update.about')}>
      <Anchor component="button" inherit disabled={isBusy} onClick={start}>
        {isOnOpenParent(review) ? t('update.ontoParent') : t('update.ontoBranch', { branch })}
      </Anchor>
    </Tooltip>
  );
}
