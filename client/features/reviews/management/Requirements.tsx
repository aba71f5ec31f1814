import { t } from 'i18next';
import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewRequirement } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Acceptance } from './Acceptance.tsx';
import { Remedy } from './Remedy.tsx';
import classes from './requirements.module.css';
import { explainRequirement, usersIn } from './wording.ts';

const MARKS = {
  met: [CircleCheck, 'good'],
  waiting: [CircleDashed, 'muted'],
  failed: [CircleX, 'bad'],
  stuck: [TriangleAlert, 'bad'],
} as const;

type RequirementStatus = keyof typeof MARKS;

function statusOf({ met, deadEnd, condition }: ReviewRequirement): RequirementStatus {
  if (met) return 'met';
  if (deadEnd || condition.kind === 'conflict') return 'stuck';
  const hasFailed =
    condition.kind === 'objection' ||
    (condition.kind === 'test' && condition.status === 'fail') ||
    (condition.kind === 'oneOfGroup' && condition.against.length > 0);
  return hasFailed ? 'failed' : 'waiting';
}

function Item({
  standing,
  children,
}: {
  standing: RequirementStatus;
  children: ReactNode;
}): ReactNode {
  const [Icon, tone] = MARKS[standing];
  return (
    <li data-standing={standing}>
      <Icon
        role="img"
        aria-label={t(`requirements.standings.${standing}`)}
        color={`var(--${tone})`}
      />
      <span>{children}</span>
    </li>
  );
}

/** The state chip, the offer to update and a rule's approvals already say these. */
function isWorthListing({ kind, met }: ReviewRequirement, { blockers }: ReviewView): boolean {
  if (kind === 'approval') return !met && blockers.every((one) => one.kind !== 'approvals');
  return !met || kind !== 'conflict';
}

/** A row keeps its element when another kind is added above it, so it can be held in place. */
function keyOf(requirement: ReviewRequirement, all: readonly ReviewRequirement[]): string {
  return (
    requirement.kind + all.filter(({ kind }) => kind === requirement.kind).indexOf(requirement)
  );
}

/** What an open review needs before its commit, each ticked off once it is met. */
export function Requirements({
  review,
  version,
  children,
}: {
  review: ReviewView;
  /** The one on screen. */
  version: number;
  /** What can be done about them all. */
  children?: ReactNode;
}): ReactNode {
  const { groups } = useDirectory();
  const listed = review.requirements.filter((one) => isWorthListing(one, review));
  useNamesOf(listed.flatMap(({ condition }) => usersIn(condition)));
  if (tabOf(review) === 'closed') return null;

  return (
    <div className={classes.requirements}>
      <h2>{t('requirements.heading')}</h2>
      <ul aria-label={t('requirements.title')}>
        {listed.map((requirement) => (
          <Item key={keyOf(requirement, listed)} standing={statusOf(requirement)}>
            <bdi>{explainRequirement(requirement, groups)}</bdi>{' '}
            {!requirement.met && (
              <Remedy review={review} version={version} condition={requirement.condition} />
            )}
            {'unaccepted' in requirement.condition && requirement.condition.unaccepted && (
              <Acceptance review={review} writer={requirement.condition.unaccepted} />
            )}
            {requirement.deadEnd && (
              <small>
                {t(`requirements.causes.${requirement.deadEnd.cause}`)}{' '}
                {t(`requirements.waysOut.${requirement.deadEnd.wayOut}`)}
              </small>
            )}
          </Item>
        ))}
        {review.blockers.length === 0 && <Item standing="met">{t('blockers.none')}</Item>}
      </ul>
      <div>{children}</div>
    </div>
  );
}
