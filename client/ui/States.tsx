import { Button, Skeleton } from '@mantine/core';
import { t } from 'i18next';
import { Lock, type LucideIcon, SearchX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../api/failure.ts';
import { askToLogIn } from '../api/session.ts';
import type { Loaded } from '../api/use-call.ts';
import classes from './ui.module.css';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children }: EmptyProps): ReactNode {
  return (
    <div className={classes.state}>
      <Icon />
      <p className={classes.stateTitle}>{title}</p>
      {children}
    </div>
  );
}

const ICONS: Record<number, LucideIcon> = { 401: Lock, 403: Lock, 404: SearchX };

export function FailureState({
  failure,
  onRetry,
}: {
  failure: Failure;
  onRetry?(): void;
}): ReactNode {
  const isFinal = failure.status >= 400 && failure.status < 500;
  return (
    <EmptyState icon={ICONS[failure.status] ?? TriangleAlert} title={failure.message}>
      {failure.status === 401 && <Button onClick={askToLogIn}>{t('auth.logIn')}</Button>}
      {!isFinal && onRetry && (
        <Button variant="default" onClick={onRetry}>
          {t('common.retry')}
        </Button>
      )}
    </EmptyState>
  );
}

const SKELETON_WIDTHS = ['55%', '80%', '40%', '70%', '60%'];

/** Invisible for its first 200 ms, so that a quick answer does not flash. */
export function LoadingState(): ReactNode {
  return (
    <div className={classes.loading} role="progressbar" aria-label={t('common.loading')}>
      {SKELETON_WIDTHS.map((width) => (
        <Skeleton key={width} width={width} height={12} />
      ))}
    </div>
  );
}

/** What to show in place of data that is not there: why not, or that it is on its way. */
export function Unloaded({ of }: { of: Loaded<unknown> }): ReactNode {
  return of.failure ? <FailureState failure={of.failure} onRetry={of.reload} /> : <LoadingState />;
}

/** A problem, in the place where it arose. */
export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={classes.problem} role="alert">
      <TriangleAlert />
      <div>{children}</div>
    </div>
  );
}
