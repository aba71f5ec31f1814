import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { CacheContext, CacheView } from '../../../../models/contracts/admin/info.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { readAfterWrite } from '../../../api/queries.ts';
import { useCall } from '../../../api/use-call.ts';
import { Action } from '../../../ui/Action.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Part } from './parts.tsx';

function Reload(): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);

  async function reload(): Promise<void> {
    try {
      const { awaitsRestart: keys } = await call('POST /settings/reload', {});
      reportSuccess(t('cache.reloaded'));
      setProblem(keys.length > 0 ? t('runtime.awaitsRestart', { keys }) : null);
    } catch (error) {
      setProblem(t('cache.notReloaded', { reason: asFailure(error).message }));
    }
  }

  return (
    <Part
      title={t('cache.config')}
      about={t('cache.aboutConfig')}
      actions={<Action run={reload}>{t('cache.reload')}</Action>}
    >
      {problem && <Problem>{problem}</Problem>}
    </Part>
  );
}

function statusOf({ verified }: CacheView): string {
  if (!verified) return t('cache.unverified');
  return verified.stale === 0 ? t('cache.sound') : t('cache.mended', { count: verified.stale });
}

export function CacheTab({ mark }: { mark: string }): ReactNode {
  const loaded = useCall('GET /caches', {}, mark);
  if (!loaded.data) return <Unloaded of={loaded} />;

  async function verify(context?: CacheContext): Promise<void> {
    await call('POST /caches/verify', { body: { context } });
    loaded.reload();
    reportSuccess(context ? t('cache.verified', { cache: context }) : t('cache.verifiedAll'));
  }

  async function refresh(): Promise<void> {
    await readAfterWrite('GET /caches', {});
    loaded.reload();
    reportSuccess(t('cache.refreshed'));
  }

  const columns: Column<CacheView>[] = [
    { title: t('cache.name'), cell: ({ context }) => t(`cache.contexts.${context}`) },
    { title: t('cache.entries'), width: 88, from: 'medium', cell: ({ entries }) => entries },
    { title: t('cache.status'), cell: statusOf },
    {
      title: t('cache.lastVerified'),
      width: 148,
      from: 'medium',
      cell: ({ verified }) => verified && <Time at={verified.time} />,
    },
    {
      title: t('common.actions'),
      width: 76,
      untitled: true,
      cell: ({ context }) => (
        <Action size="compact-xs" run={() => verify(context)}>
          {t('cache.verify')}
        </Action>
      ),
    },
  ];
  const actions = (
    <>
      <Action run={refresh}>{t('cache.refresh')}</Action>
      <Action run={() => verify()}>{t('cache.verifyAll')}</Action>
    </>
  );
  return (
    <>
      <Reload />
      <Part title={t('cache.title')} about={t('cache.about')} actions={actions}>
        <DataTable columns={columns} rows={loaded.data.caches} keyOf={({ context }) => context} />
      </Part>
    </>
  );
}
