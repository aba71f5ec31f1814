import { Anchor, Button } from '@mantine/core';
import { t } from 'i18next';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { Link } from 'react-router';
import type { MirrorView, Rewrite } from '../../../../models/contracts/landing/mirrors.ts';
import { numberAndId } from '../../../../models/rules/repositories/commit-ids.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { Problem } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import classes from './mirrors.module.css';

/** Where a mirror fetches from, and when it last did. */
export function MirrorLine({ mirror: { url, fetched } }: { mirror: MirrorView }): ReactNode {
  return (
    <p>
      {url && (
        <span title={t('mirrors.url')}>
          <RefreshCw aria-label={t('mirrors.url')} /> {url}
        </span>
      )}
      <span>
        {fetched === null ? (
          t('mirrors.notFetched')
        ) : (
          <Trans i18nKey="mirrors.fetched" components={{ time: <Time at={fetched} /> }} />
        )}
      </span>
    </p>
  );
}

function RewriteReport({ rewrite }: { rewrite: Rewrite }): ReactNode {
  const { branch, from, to, dropped, change, time, isSerious } = rewrite;
  const text = (
    <>
      {to === null
        ? t('mirrors.deleted', { branch })
        : t('mirrors.rewritten', { branch, count: dropped })}{' '}
      {change !== null && (
        <Anchor component={Link} to={`/changes/${change}`} inherit underline="always">
          {t('mirrors.formerHead', { change: numberAndId(change, from) })}
        </Anchor>
      )}{' '}
      <Time at={time} />
    </>
  );
  return isSerious ? <Problem>{text}</Problem> : <p>{text}</p>;
}

/** What went wrong between a mirror and its upstream. */
export function MirrorReports({ mirror }: { mirror: MirrorView }): ReactNode {
  const { depot: name, problem, rejection, rewrites } = mirror;
  const isAdmin = useUser()?.isAdmin;
  const canDismiss = rejection !== null || rewrites.length > 0;
  if (!problem && !canDismiss) return null;
  const dismiss = (): Promise<unknown> =>
    call('DELETE /depots/:name/mirror/reports', { params: { name } }).catch(reportFailure);

  return (
    <div className={classes.reports}>
      {Object.entries({ problem, rejection }).map(
        ([kind, trouble]) =>
          trouble && (
            <Problem key={kind}>
              {trouble.text} <Time at={trouble.time} />
            </Problem>
          ),
      )}
      {rewrites.map((rewrite) => (
        <RewriteReport
          key={`${rewrite.branch} ${rewrite.from} ${rewrite.time}`}
          rewrite={rewrite}
        />
      ))}
      {isAdmin && canDismiss && (
        <Button variant="default" onClick={dismiss}>
          {t('mirrors.dismiss')}
        </Button>
      )}
    </div>
  );
}
