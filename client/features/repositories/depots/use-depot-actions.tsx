import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportFailure, reportSuccess, reportWhile } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { LocksDialog } from '../locks/LocksDialog.tsx';
import { HookDialog } from '../mirrors/HookDialog.tsx';
import { PrimaryDialog } from '../mirrors/PrimaryDialog.tsx';
import { UpstreamDialog } from '../mirrors/UpstreamDialog.tsx';
import { RulesDialog } from '../rules/RulesDialog.tsx';
import { AccessDialog } from './AccessDialog.tsx';
import { BranchesDialog } from './BranchesDialog.tsx';
import { HostImportDialog } from './HostImportDialog.tsx';

type Opened =
  'import' | 'locks' | 'branches' | 'rules' | 'access' | 'upstream' | 'hook' | 'primary';

export interface DepotAction {
  topic: 'rules' | 'branches' | 'access' | 'mirror' | 'import' | 'locks' | 'archive';
  label: string;
  run(): void;
}

/** What the viewer may do to a depot, and the dialog that one of those has opened. */
export function useDepotActions(
  depot: DepotView,
  mirror: MirrorView | undefined,
): [actions: DepotAction[], dialog: ReactNode] {
  const [opened, open] = useState<Opened | null>(null);
  const isAdmin = useUser()?.isAdmin;
  const { name, archived, canWrite, pulls } = depot;
  const close = (): void => open(null);
  const opening = (dialog: Opened, topic: DepotAction['topic'], label: string): DepotAction => ({
    topic,
    label,
    run: () => open(dialog),
  });

  const archive: DepotAction = {
    topic: 'archive',
    label: t(archived ? 'depots.restore' : 'depots.archive'),
    run: () =>
      call('PATCH /depots/:name', { params: { name }, body: { archived: !archived } }).catch(
        reportFailure,
      ),
  };
  const fetchNow: DepotAction = {
    topic: 'mirror',
    label: t('mirrors.fetchNow'),
    run: () =>
      reportWhile(
        t('mirrors.fetching', { name }),
        call('POST /depots/:name/mirror/fetch', { params: { name } }),
      ).then(
        () => reportSuccess(t('mirrors.upToDate', { name })),
        // The mirror's reports say what is wrong with the upstream.
        (error: unknown) => (asFailure(error).status === 503 ? undefined : reportFailure(error)),
      ),
  };
  const forMirrors = [
    opening('upstream', 'mirror', t(mirror ? 'mirrors.edit' : 'mirrors.setUp')),
    ...(mirror ? [opening('hook', 'mirror', t('mirrors.hook.menu'))] : []),
    ...(mirror ? [opening('primary', 'mirror', t('mirrors.primary.action'))] : []),
  ];
  const forAdmins = [
    opening('rules', 'rules', t('branchRules.menu')),
    opening('branches', 'branches', t('depots.editBranches')),
    opening('access', 'access', t('access.menu')),
    ...(canWrite ? forMirrors : []),
    ...(pulls ? [opening('import', 'import', t('hostImports.menu'))] : []),
    archive,
  ];
  const actions = [
    ...(mirror && canWrite ? [fetchNow] : []),
    opening('locks', 'locks', t('locks.menu')),
    ...(isAdmin ? forAdmins : []),
  ];

  const dialog = (
    <>
      {opened === 'locks' && <LocksDialog depot={depot} onClose={close} />}
      {opened === 'branches' && <BranchesDialog depot={depot} onClose={close} />}
      {opened === 'rules' && <RulesDialog depot={depot} onClose={close} />}
      {opened === 'access' && <AccessDialog depot={depot} onClose={close} />}
      {opened === 'upstream' && <UpstreamDialog depot={depot} mirror={mirror} onClose={close} />}
      {opened === 'hook' && mirror && <HookDialog mirror={mirror} onClose={close} />}
      {opened === 'primary' && mirror && <PrimaryDialog mirror={mirror} onClose={close} />}
      {opened === 'import' && pulls && (
        <HostImportDialog depot={name} pulls={pulls} onClose={close} />
      )}
    </>
  );
  return [actions, dialog];
}
