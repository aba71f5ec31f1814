import { ActionIcon, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportFailure, reportSuccess } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { LocksDialog } from '../locks/LocksDialog.tsx';
import { HookDialog } from '../mirrors/HookDialog.tsx';
import { PrimaryDialog } from '../mirrors/PrimaryDialog.tsx';
import { UpstreamDialog } from '../mirrors/UpstreamDialog.tsx';
import { RulesDialog } from '../rules/RulesDialog.tsx';
import { AccessDialog } from './AccessDialog.tsx';
import { BranchesDialog } from './BranchesDialog.tsx';
import classes from './depots.module.css';

type Opened = 'locks' | 'branches' | 'rules' | 'access' | 'upstream' | 'hook' | 'primary';

interface Props {
  depot: DepotView;
  mirror: MirrorView | undefined;
}

export function DepotActions({ depot, mirror }: Props): ReactNode {
  const [opened, open] = useState<Opened | null>(null);
  const isAdmin = useUser()?.isAdmin;
  const { name, archived, canWrite } = depot;
  const close = (): void => open(null);
  const item = (dialog: Opened, label: string): ReactNode => (
    <Menu.Item onClick={() => open(dialog)}>{label}</Menu.Item>
  );
  const toggleArchived = (): Promise<unknown> =>
    call('PATCH /depots/:name', { params: { name }, body: { archived: !archived } }).catch(
      reportFailure,
    );
  const fetchNow = (): Promise<void> =>
    call('POST /depots/:name/mirror/fetch', { params: { name } }).then(
      () => reportSuccess(t('mirrors.upToDate', { name })),
      // The depot's row says what is wrong with the upstream.
      (error: unknown) => (asFailure(error).status === 503 ? undefined : reportFailure(error)),
    );

  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon className={classes.actions} aria-label={t('common.actionsFor', { name })}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {mirror && canWrite && <Menu.Item onClick={fetchNow}>{t('mirrors.fetchNow')}</Menu.Item>}
          <Menu.Item component={Link} to={`/depots/${encodeURIComponent(name)}/queue`}>
            {t('commitQueue.title')}
          </Menu.Item>
          {item('locks', t('locks.menu'))}
          {isAdmin && (
            <>
              <Menu.Divider />
              {item('rules', t('branchRules.menu'))}
              {item('branches', t('depots.editBranches'))}
              {item('access', t('access.menu'))}
              {canWrite && item('upstream', t(mirror ? 'mirrors.edit' : 'mirrors.setUp'))}
              {canWrite && mirror && item('hook', t('mirrors.hook.menu'))}
              {canWrite && mirror && item('primary', t('mirrors.primary.action'))}
              <Menu.Item onClick={toggleArchived}>
                {t(archived ? 'depots.restore' : 'depots.archive')}
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {opened === 'locks' && <LocksDialog depot={depot} onClose={close} />}
      {opened === 'branches' && <BranchesDialog depot={depot} onClose={close} />}
      {opened === 'rules' && <RulesDialog depot={depot} onClose={close} />}
      {opened === 'access' && <AccessDialog depot={depot} onClose={close} />}
      {opened === 'upstream' && <UpstreamDialog depot={depot} mirror={mirror} onClose={close} />}
      {opened === 'hook' && mirror && <HookDialog mirror={mirror} onClose={close} />}
      {opened === 'primary' && mirror && <PrimaryDialog mirror={mirror} onClose={close} />}
    </>
  );
}
