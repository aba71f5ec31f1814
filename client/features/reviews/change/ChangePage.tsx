import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { ChangeView } from '../../../../models/contracts/repositories/changes.ts';
import { branchRoot } from '../../../../models/rules/repositories/depot-path.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { KEEP_FIRST_REPLY, useCall } from '../../../api/use-call.ts';
import { usePresence } from '../../../sync/presence.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { BranchName, CommitId } from '../../../ui/GitNames.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { Verified } from '../../../ui/people/Verified.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { FinishReviewButton } from '../../comments/drafts/FinishReviewButton.tsx';
import {
  DescriptionComments,
  DescriptionToggle,
} from '../../comments/threads/DescriptionComments.tsx';
import { LinkedJobs } from '../../jobs/LinkedJobs.tsx';
import { DiscardButton } from '../../repositories/changes/DiscardButton.tsx';
import { changesPath } from '../../repositories/frame/changes-address.ts';
import { PatchMenu } from '../commits/PatchMenu.tsx';
import { Summary } from '../overview/Summary.tsx';
import { ChangeReleases } from '../relations/ChangeReleases.tsx';
import { FilesAndComments, type Frame } from '../review/FilesAndComments.tsx';
import classes from '../review/layout.module.css';
import { CopyMenu } from '../rework/CopyMenu.tsx';

function ReviewButton({ change }: { change: ChangeView }): ReactNode {
  const user = useUser();
  const navigate = useNavigate();

  async function request(): Promise<void> {
    const { reviews } = await call('POST /reviews', { body: { change: change.id } });
    for (const { id } of reviews) await navigate(`/reviews/${id}`);
  }

  if (change.review) {
    return (
      <Button component={Link} to={`/reviews/${change.review}`} variant="default">
        {t('review.name', { id: change.review })}
      </Button>
    );
  }
  return (
    <Button onClick={() => (user ? request().catch(reportFailure) : askToLogIn())}>
      {t('change.requestReview')}
    </Button>
  );
}

export function ChangePage({ id }: { id: number }): ReactNode {
  const loaded = useCall('GET /changes/:id', { params: { id } });
  const listing = useCall(
    'GET /changes/:id/files',
    { params: { id }, query: { max: EVERYTHING } },
    null,
    KEEP_FIRST_REPLY,
  );
  const room = useRoom('change', id);
  usePresence(`change:${id}`, room.snapshot);
  const [isDiscussing, setDiscussing] = useState(false);
  const change = loaded.data?.changes[0];
  if (!change) return <Unloaded of={loaded} />;
  if (!room.data) return <Unloaded of={room} />;

  const facts = (
    <>
      {change.userExists ? <Person id={change.user} /> : <bdi>{change.user}</bdi>}
      <span>
        {t(`change.${change.status}`)}{' '}
        <Link to={changesPath(branchRoot(change))}>
          <BranchName depot={change.depot} branch={change.branch} />
        </Link>
      </span>
      <CommitId id={change.commit} />
      <Verified by={change.verifiedAs} />
      <PatchMenu page={`/changes/${id}`} />
      <Time at={change.time} />
      <LinkedJobs id={id} isCommitted={change.status === 'submitted'} />
      {change.status === 'submitted' && <CopyMenu kind="changes" original={change} />}
      {change.status === 'submitted' && <ChangeReleases change={change} />}
    </>
  );
  const frame: Frame = {
    heading: { name: t('change.name', { id }), description: change.description },
    actions: (
      <>
        <FinishReviewButton topic={`changes/${id}`} />
        <DiscardButton change={change} />
        <ReviewButton change={change} />
      </>
    ),
    overview: (
      <Summary
        description={change.description}
        importedInto={change.imported && change.depot}
        facts={facts}
      >
        <DescriptionToggle change={id} isOpen={isDiscussing} onChange={setDiscussing} />
      </Summary>
    ),
    above: isDiscussing && (
      <div className={classes.discussion}>
        <DescriptionComments change={id} />
      </div>
    ),
  };
  return (
    <FilesAndComments
      topic={`changes/${id}`}
      place={change}
      listing={listing}
      comments={room.data.comments}
      change={id}
      frame={frame}
    />
  );
}
