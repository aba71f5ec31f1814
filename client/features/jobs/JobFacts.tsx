import { t } from 'i18next';
import { GitCommitHorizontal, GitPullRequestArrow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FixView, JobSpec, JobView } from '../../../models/contracts/jobs/jobs.ts';
import { CODES, isBuiltIn } from '../../../models/rules/jobs/jobs.ts';
import { numberAndId } from '../../../models/rules/repositories/commit-ids.ts';
import { useCall } from '../../api/use-call.ts';
import { Markdown } from '../../ui/markdown/Markdown.tsx';
import { Fact } from '../../ui/Page.tsx';
import { Unloaded } from '../../ui/States.tsx';
import { FieldValue, valueIn } from './FieldValue.tsx';
import classes from './jobs.module.css';

function FixRow({
  fix: { change, commit, review, title, isCommitted },
}: {
  fix: FixView;
}): ReactNode {
  const Icon = isCommitted ? GitCommitHorizontal : GitPullRequestArrow;
  return (
    <li className={classes.fix}>
      <Icon color={`var(--${isCommitted ? 'done' : 'info'})`} />
      <div>
        <Link to={review ? `/reviews/${review}` : `/changes/${change}`} className={classes.title}>
          <bdi>{title}</bdi>
        </Link>
        <small>
          {review && <span>{t('review.name', { id: review })}</span>}
          {change && (
            <Link to={`/changes/${change}`}>
              {t('change.name', { id: numberAndId(change, commit) })}
            </Link>
          )}
          <span>{t(isCommitted ? 'fixes.committed' : 'fixes.pending')}</span>
        </small>
      </div>
    </li>
  );
}

function Fixes({ job, mark }: { job: JobView; mark: string }): ReactNode {
  const loaded = useCall('GET /jobs/:id/fixes', { params: { id: job.number } }, mark);
  if (!loaded.data) return loaded.failure && <Unloaded of={loaded} />;
  const { fixes } = loaded.data;
  if (fixes.length === 0) {
    return (
      <p className={classes.hint}>
        {t('fixes.none')} <code>Fixes: {job.id}</code>
      </p>
    );
  }
  return (
    <ul>
      {fixes.map((fix) => (
        <FixRow key={fix.change ?? fix.review} fix={fix} />
      ))}
    </ul>
  );
}

/** The fields that a job's heading does not show, and what fixes it. */
export function JobFacts({
  job,
  spec,
  mark,
}: {
  job: JobView;
  spec: JobSpec;
  mark: string;
}): ReactNode {
  const fields = spec.fields
    .filter((field) => field.code === CODES.user || !isBuiltIn(field))
    .filter((field) => valueIn(job, field) !== undefined);
  return (
    <>
      {fields.map((field) => (
        <Fact key={field.code} title={field.name}>
          {field.dataType === 'text' ? (
            <Markdown text={String(valueIn(job, field))} />
          ) : (
            <FieldValue job={job} field={field} />
          )}
        </Fact>
      ))}
      <Fact title={t('fixes.title')}>
        <Fixes job={job} mark={mark} />
      </Fact>
    </>
  );
}
