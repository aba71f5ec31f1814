import { t } from 'i18next';
import { ArrowUpRight, CircleStop, Play, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FindingsView } from '../../../../models/contracts/automation/findings.ts';
import type {
  DeploymentView,
  RunStatus,
  TestRunView,
} from '../../../../models/contracts/automation/test-runs.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { RunMark } from '../../../ui/marks/RunMark.tsx';
import { Time } from '../../../ui/Time.tsx';
import { UntestedLines } from '../coverage/Coverage.tsx';
import { FailedTests } from './FailedTests.tsx';
import classes from './runs.module.css';

interface RowProps {
  title: string;
  status: RunStatus;
  label: string;
  url: string | null | undefined;
  messages: readonly string[];
  findings?: number;
  /** When it started, if its result is still awaited. */
  since?: number | null;
  check?: FindingsView;
  children?: ReactNode;
}

function Row(props: RowProps): ReactNode {
  const { title, status, label, url, messages, findings = 0, since, check, children } = props;
  return (
    <li>
      <RunMark status={status} label={label} />
      <span title={title}>
        {url ? (
          <a href={url} target="_blank" rel="noreferrer">
            <bdi>{title}</bdi> <ArrowUpRight />
          </a>
        ) : (
          <bdi>{title}</bdi>
        )}
        {findings > 0 && <small> {t('findings.count', { count: findings })}</small>}
        {since && (
          <small>
            {' '}
            {t('runs.started')} <Time at={since} />
          </small>
        )}
      </span>
      {children}
      {messages.length > 0 && <small dir="auto">{messages.join('\n')}</small>}
      {check?.failures && <FailedTests check={check} />}
    </li>
  );
}

function StartButton({ run: { id, change, title, status } }: { run: TestRunView }): ReactNode {
  const isNew = status === 'notstarted';
  const start = (): Promise<unknown> =>
    call('POST /reviews/:id/testruns/:run/run', { params: { id: change, run: id } }).catch(
      reportFailure,
    );
  return (
    <IconButton small label={t(isNew ? 'runs.start' : 'runs.restart', { title })} onClick={start}>
      {isNew ? <Play /> : <RotateCw />}
    </IconButton>
  );
}

function StopButton({ run: { id, change, title } }: { run: TestRunView }): ReactNode {
  const stop = (): Promise<unknown> =>
    call('POST /reviews/:id/testruns/:run/stop', { params: { id: change, run: id } }).catch(
      reportFailure,
    );
  return (
    <IconButton small label={t('runs.stop', { title })} onClick={stop}>
      <CircleStop />
    </IconButton>
  );
}

function useChecks(review: number, version: number): readonly FindingsView[] {
  return useRoom('findings', `${review}/${version}`).data?.checks ?? [];
}

function RunRow({ run, mayAct }: { run: TestRunView; mayAct: boolean }): ReactNode {
  const check = useChecks(run.change, run.version).find((one) => one.run === run.id);
  const isRunning = run.status === 'running';
  const Action = isRunning ? StopButton : StartButton;
  return (
    <Row
      {...run}
      title={run.flaky ? t('runs.flaky', { title: run.title }) : run.title}
      label={t(`runs.statuses.${run.status}`)}
      since={isRunning ? run.startTime : null}
      check={check}
    >
      {mayAct && <Action run={run} />}
    </Row>
  );
}

const DEPLOY_MARKS = { deploying: 'running', success: 'pass', fail: 'fail' } as const;

/** Why there was no report, or else whatever the deployer sent with its own. */
function reasonsFor({ status, details: { url, ...said } }: DeploymentView): string[] {
  const entries = Object.entries(said);
  const reported = entries.map(([name, text]) => (entries.length > 1 ? `${name}: ${text}` : text));
  return /^failed:(.+)/s.exec(status)?.slice(1) ?? reported;
}

function DeployRow({
  deployment,
  isNamed,
}: {
  deployment: DeploymentView;
  isNamed: boolean;
}): ReactNode {
  const { project, status, details } = deployment;
  const state = status === 'deploying' || status === 'success' ? status : 'fail';
  const label = t(`runs.deployStatuses.${state}`);
  return (
    <Row
      title={isNamed ? `${label}: ${project ?? t('blockers.privateProject')}` : label}
      status={DEPLOY_MARKS[state]}
      label={t('runs.deploy')}
      url={details.url}
      messages={state === 'fail' ? reasonsFor(deployment) : []}
    />
  );
}

interface PanelProps {
  title: string;
  review: number;
  version: number;
  rows: ReactNode[];
}

/** The commit queue's runs are not the version's, so they have a row only for their failed tests. */
function Panel({ title, review, version, rows }: PanelProps): ReactNode {
  const checks = useChecks(review, version);
  const failedInQueue = checks.filter(({ queued, failures }) => queued && failures);
  const isMeasured = checks.some(({ coverage }) => coverage);
  if (rows.length + failedInQueue.length === 0 && !isMeasured) return null;
  return (
    <section className={classes.runs} aria-label={t('runs.title')}>
      <h2>{title}</h2>
      <ul>
        {rows}
        {failedInQueue.map((check) => (
          <Row
            key={check.run}
            title={t('reports.inQueue', { title: check.title })}
            status="fail"
            label={t('runs.statuses.fail')}
            url={null}
            messages={[]}
            check={check}
          />
        ))}
      </ul>
      {isMeasured && (
        <div className={classes.coverage}>
          <UntestedLines review={review} version={version} />
        </div>
      )}
    </section>
  );
}

function OlderRuns({ review, version }: { review: number; version: number }): ReactNode {
  const runs = useRoom('testruns', `${review}/${version}`).data?.testruns ?? [];
  const rows = runs.map((run) => <RunRow key={run.id} run={run} mayAct={false} />);
  return (
    <Panel title={t('runs.ofVersion', { version })} review={review} version={version} rows={rows} />
  );
}

/** The tests of the version on screen and, if that is the latest, its deployments. */
export function TestRuns({ review, version }: { review: ReviewView; version: number }): ReactNode {
  const { id, versions, testRuns, deployments } = review;
  const mayStart = useUser() !== null;
  if (version !== versions.length) return <OlderRuns review={id} version={version} />;

  const rows = [
    ...testRuns.map((run) => (
      <RunRow
        key={run.id}
        run={run}
        mayAct={run.status === 'running' ? review.canEditReviewers : mayStart}
      />
    )),
    ...deployments.map((deployment, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: their order is fixed, and a private one has no name
      <DeployRow key={`deploy ${index}`} deployment={deployment} isNamed={deployments.length > 1} />
    )),
  ];
  return <Panel title={t('runs.title')} review={id} version={version} rows={rows} />;
}
