import { Button, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Followed } from '../../../../models/contracts/people/follows.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { applyToRoom, useRoom } from '../../../sync/rooms.ts';
import { useConfirmation } from '../../../ui/hooks/use-confirmation.ts';
import { PrincipalList } from '../../../ui/people/Principal.tsx';

function keyOf({ type, id }: Followed): string {
  return `${type}-${id}`;
}

export function FollowButton({ of, name }: { of: Followed; name: string }): ReactNode {
  const me = useUser()?.id;
  const followers = useRoom('followers', keyOf(of)).data?.followers;
  const [isConfirmed, confirm] = useConfirmation();
  const follows = me !== undefined && followers?.includes(me);
  if (of.type === 'user' && of.id === me) return null;

  async function toggle(): Promise<void> {
    const data = await call(`${follows ? 'DELETE' : 'POST'} /followers/:type/:id`, { params: of });
    applyToRoom(`followers:${keyOf(of)}`, { type: 'followers.changed', data });
    confirm();
  }

  return (
    <Tooltip
      label={t(follows ? 'follows.started' : 'follows.stopped', { name })}
      opened={isConfirmed}
    >
      <Button
        variant="default"
        miw={88}
        disabled={!followers}
        onClick={() => (me ? toggle().catch(reportFailure) : askToLogIn())}
      >
        {t(follows ? 'follows.unfollow' : 'follows.follow')}
      </Button>
    </Tooltip>
  );
}

export function Followers({ of }: { of: Followed }): ReactNode {
  const followers = useRoom('followers', keyOf(of)).data?.followers ?? [];
  return (
    <PrincipalList title={t('follows.followers', { count: followers.length })} ids={followers} />
  );
}
