import { Button, Checkbox, Title } from '@mantine/core';
import { t } from 'i18next';
import { Equal } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { DiffView } from '../../../diff/DiffView.tsx';
import type { DiffSlots, Viewer } from '../../../diff/state/actions.ts';
import { DiffNavigation, type Sides } from '../../../diff/symbols/DiffNavigation.tsx';
import { usePages } from '../../../diff/symbols/pages.ts';
import { Toolbar } from '../../../diff/Toolbar.tsx';
import { useDiffs } from '../../../diff/use-diffs.ts';
import { formatNumber } from '../../../ui/locale.ts';
import { EmptyState } from '../../../ui/States.tsx';
import { ChangeTable } from './ChangeTable.tsx';
import classes from './compare.module.css';

interface Props {
  depot: string;
  comparison: CallReply<'GET /depots/:name/compare'>;
}

function ReviewOffer({ depot, comparison }: Props): ReactNode {
  const { base, head, ancestor, review, files } = comparison;
  const user = useUser();
  const navigate = useNavigate();
  const [isBusy, setBusy] = useState(false);
  const [template, setTemplate] = useState(true);
  const onBranch =
    base.kind === 'branch' ? { params: { name: depot }, query: { branch: base.name } } : null;
  const hasTemplate = Boolean(useCall('GET /depots/:name/template', onBranch).data?.text);

  async function request(): Promise<void> {
    setBusy(true);
    const body = {
      base: base.name,
      head: head.kind === 'tag' ? `@${head.name}` : head.name,
      template,
    };
    try {
      const reply = await call('POST /depots/:name/reviews', { params: { name: depot }, body });
      for (const { id } of reply.reviews) await navigate(`/reviews/${id}`);
    } finally {
      setBusy(false);
    }
  }

  if (ancestor === null) return <p>{t('compare.unrelated')}</p>;
  if (base.kind === 'tag') return <p>{t('compare.needsBranch')}</p>;
  return (
    <>
      {review ? (
        <Button component={Link} to={`/reviews/${review}`} variant="default">
          {t('review.name', { id: review })}
        </Button>
      ) : (
        <Button
          disabled={files.length === 0}
          loading={isBusy}
          onClick={() => (user ? request().catch(reportFailure) : askToLogIn())}
        >
          {t('change.requestReview')}
        </Button>
      )}
      {hasTemplate && !review && (
        <Checkbox
          label={t('manage.useTemplate')}
          checked={template}
          onChange={() => setTemplate(!template)}
        />
      )}
      {head.kind === 'branch' && <p>{t('compare.follows', { head: head.name })}</p>}
    </>
  );
}

function Companion(props: { viewer: Viewer; sides: Sides }): ReactNode {
  return <DiffNavigation {...props} pages={usePages()} />;
}

function ComparedFiles({ depot, comparison }: Props): ReactNode {
  const { files, limited } = comparison;
  const diffs = useDiffs(comparison, { depot, topic: `compare/${depot}` });
  const [left, right] = [comparison.ancestor ?? comparison.base.commit, comparison.head.commit];
  const slots = useMemo<DiffSlots>(
    () => ({ renderCompanion: (viewer) => <Companion viewer={viewer} sides={{ left, right }} /> }),
    [left, right],
  );
  return (
    <section className={classes.files}>
      <div className={classes.bar}>
        <Title order={2}>
          {t('compare.files')} <small>{formatNumber(files.length)}</small>
        </Title>
        {limited && <small>{t('compare.limited', { shown: files.length })}</small>}
        <div>{diffs && files.length > 0 && <Toolbar {...diffs} />}</div>
      </div>
      {diffs && files.length > 0 && <DiffView {...diffs} slots={slots} />}
    </section>
  );
}

export function ComparisonView({ depot, comparison }: Props): ReactNode {
  const { base, head, count, changes } = comparison;
  if (count === 0) {
    const title = t('compare.same', { base: base.name, head: head.name });
    return <EmptyState icon={Equal} title={title} />;
  }
  return (
    <div className={classes.comparison}>
      <div className={classes.offer}>
        <ReviewOffer depot={depot} comparison={comparison} />
      </div>
      <section>
        <Title order={2}>
          {t('changes.title')} <small>{formatNumber(count)}</small>
        </Title>
        {changes.length > 0 && <ChangeTable changes={changes} />}
        {changes.length < count && (
          <p>{t('compare.newest', { shown: changes.length, total: count })}</p>
        )}
      </section>
      <ComparedFiles depot={depot} comparison={comparison} />
    </div>
  );
}
