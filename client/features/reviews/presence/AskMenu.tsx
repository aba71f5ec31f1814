import { Button, Popover } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { nameOf } from '../../../api/people.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Person } from '../../../ui/people/Person.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import classes from './cards.module.css';

/** Who is online has no events, which every login would send to every author. */
const REFRESH_MS = 3000;

interface Props {
  review: number;
  me: string;
}

function OnlineReviewers({ review, me }: Props): ReactNode {
  const params = { id: review };
  const online = useCall('GET /reviews/:id/online', { params });
  useInterval(online.reload, REFRESH_MS, { autoInvoke: true });
  const asks = useRoom('invites', me).data?.asks ?? [];
  if (!online.data) return <Unloaded of={online} />;
  if (online.data.users.length === 0) return <p>{t('invites.nobodyOnline')}</p>;

  return online.data.users.map((user) => {
    const ask = asks.find((one) => one.review === review && one.from === me && one.to === user);
    return (
      <div key={user}>
        <Person id={user} />
        <small role="status">{ask && t(`invites.states.${ask.state}`)}</small>
        <Button
          variant="default"
          h={24}
          px={8}
          aria-label={t(ask ? 'invites.askNameAgain' : 'invites.askName', { name: nameOf(user) })}
          onClick={() =>
            call('POST /reviews/:id/asks', { params, body: { user } }).catch(reportFailure)
          }
        >
          {t(ask ? 'invites.askAgain' : 'invites.ask')}
        </Button>
      </div>
    );
  });
}

/** "Review now?", with the reviewers who are online. */
export function AskMenu(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover
      opened={isOpen}
      onChange={setOpen}
      position="bottom-start"
      shadow="md"
      width={320}
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <Button variant="default" h={24} px={6} fz="xs" onClick={() => setOpen(!isOpen)}>
          {t('invites.reviewNow')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown className={classes.online}>
        <h2>{t('invites.online')}</h2>
        <OnlineReviewers {...props} />
      </Popover.Dropdown>
    </Popover>
  );
}
