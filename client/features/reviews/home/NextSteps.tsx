import { Anchor, CloseButton, Group, Title } from '@mantine/core';
import { t } from 'i18next';
import { Circle, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useStoredChoice } from '../../../api/storage.ts';
import { pageData } from '../../../api/stores.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { LoadingState } from '../../../ui/States.tsx';
import { PushHelp } from '../../repositories/depots/PushHelp.tsx';
import classes from './home.module.css';

type StepName = 'depot' | 'reachable' | 'colleagues' | 'review';

function Step({
  name,
  done,
  children,
}: {
  name: StepName;
  done: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <li className={classes.step} data-done={done || undefined}>
      {done ? <CircleCheck aria-label={t('home.done')} /> : <Circle aria-label={t('home.toDo')} />}
      <div>
        <h3>{t(`home.steps.${name}.title`)}</h3>
        {!done && <p>{t(`home.steps.${name}.about`)}</p>}
        {!done && children}
      </div>
    </li>
  );
}

/** What an administrator has left to do after set-up. */
export function NextSteps({ whenDone }: { whenDone: ReactNode }): ReactNode {
  const { data, failure } = useCall('GET /site', {});
  const site = data?.site;
  const depots = useRoom('depots').data?.depots;
  const reviews = useRoom('reviews').data?.reviews;
  const [dismissed, setDismissed] = useStoredChoice(`home.stepsDismissed ${pageData().serverId}`);
  if (dismissed === 'true') return whenDone;
  if (!site || !depots || !reviews) return failure ? null : <LoadingState />;

  const done: Record<StepName, boolean> = {
    depot: depots.some(({ status }) => status === 'ready'),
    reachable: site.reachable,
    colleagues: site.userCount > 1,
    review: reviews.length > 0,
  };
  if (Object.values(done).every(Boolean)) return whenDone;

  const url = t('home.exampleUrl', { port: new URL(pageData().config.url).port || '3000' });
  return (
    <section className={classes.steps} aria-label={t('home.nextSteps')}>
      <Group justify="space-between">
        <Title order={2}>{t('home.nextSteps')}</Title>
        <CloseButton
          size="sm"
          aria-label={t('common.dismiss')}
          onClick={() => setDismissed('true')}
        />
      </Group>
      <ol>
        <Step name="depot" done={done.depot}>
          <Anchor component={Link} to="/depots" size="sm">
            {t('depots.add')}
          </Anchor>
        </Step>
        <Step name="reachable" done={done.reachable}>
          <Copyable text={`WAGGLE_HOST=0.0.0.0 WAGGLE_URL=${url} npm start`} />
        </Step>
        <Step name="colleagues" done={done.colleagues}>
          <Anchor component={Link} to="/users" size="sm">
            {t('users.add')}
          </Anchor>
        </Step>
        <Step name="review" done={done.review}>
          <PushHelp />
        </Step>
      </ol>
    </section>
  );
}
