import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Section } from '../../../ui/Page.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { type DepotAction, useDepotActions } from '../depots/use-depot-actions.tsx';
import { MirrorLine, MirrorReports } from '../mirrors/MirrorStatus.tsx';
import { Guards } from '../rules/Guards.tsx';
import classes from './home.module.css';

/** Null means that nobody is left out. */
function Holders({ title, ids }: { title: string; ids: readonly string[] | null }): ReactNode {
  return (
    <p>
      <b>{title}</b>
      {ids === null && t('depotHome.settings.access.open')}
      {ids?.length === 0 && t('depotHome.settings.access.nobody')}
      {ids?.map((id) => (
        <Principal key={id} id={id} linked />
      ))}
    </p>
  );
}

/** Everyone who reads the depot sees how it is set up. The buttons are for those who may use them. */
export function DepotSettings({ depot }: { depot: DepotView }): ReactNode {
  const mirror = useRoom('mirrors').data?.mirrors.find((one) => one.depot === depot.name);
  const [actions, dialog] = useDepotActions(depot, mirror);
  const facts: Record<DepotAction['topic'], ReactNode> = {
    branches: (
      <p>
        <b>{t('depots.defaultBranch')}</b> <code>{depot.defaultBranch}</code>
      </p>
    ),
    rules: <Guards depot={depot} />,
    access: (
      <>
        <Holders title={t('access.readers.label')} ids={depot.readers} />
        <Holders title={t('access.writers.label')} ids={depot.writers} />
      </>
    ),
    mirror: mirror && (
      <>
        <MirrorLine mirror={mirror} />
        <MirrorReports mirror={mirror} />
      </>
    ),
    import: null,
    locks: null,
    archive: null,
  };

  function section(topic: DepotAction['topic']): ReactNode {
    const offered = actions.filter((action) => action.topic === topic);
    if (!facts[topic] && offered.length === 0) return null;
    return (
      <Section
        key={topic}
        title={t(`depotHome.settings.${topic}.title`)}
        about={t(`depotHome.settings.${topic}.about`)}
      >
        <div className={classes.setting}>
          {facts[topic]}
          <Group gap="xs">
            {offered.map(({ label, run }) => (
              <Button key={label} variant="default" onClick={run}>
                {label}
              </Button>
            ))}
          </Group>
        </div>
      </Section>
    );
  }

  return (
    <div className={classes.settings}>
      {(Object.keys(facts) as DepotAction['topic'][]).map(section)}
      {dialog}
    </div>
  );
}
