import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { membersIn, useDirectory } from '../../../sync/directory.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Fact, Page, WithSidebar } from '../../../ui/Page.tsx';
import { Avatar } from '../../../ui/people/Person.tsx';
import {
  describeAbsence,
  Principal,
  PrincipalList,
  pageOf,
} from '../../../ui/people/Principal.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { ActivityPanel } from '../../feeds/activity/ActivityPanel.tsx';
import { FollowButton, Followers } from '../follows/Following.tsx';

function Following({ id }: { id: string }): ReactNode {
  const me = useUser();
  const [isAsking, setAsking] = useState(false);
  const { data, reload } = useCall('GET /users/:id/following', { params: { id } });
  if (!data?.following.length) return null;
  return (
    <Fact title={t('follows.following', { count: data.following.length })}>
      <ul>
        {data.following.map((one) => (
          <li key={`${one.type} ${one.id}`}>
            {one.type === 'user' ? (
              <Principal id={one.id} linked />
            ) : (
              <ProjectLinks projects={{ [one.id]: [] }} />
            )}
          </li>
        ))}
      </ul>
      {(me?.id === id || me?.isAdmin) && (
        <Button variant="default" mt="xs" onClick={() => setAsking(true)}>
          {t('follows.unfollowAll')}
        </Button>
      )}
      {isAsking && (
        <Confirm
          title={t('follows.unfollowAll')}
          action={t('follows.unfollowAll')}
          onConfirm={() => call('POST /users/:id/unfollowall', { params: { id } }).then(reload)}
          onClose={() => setAsking(false)}
        >
          {t('follows.aboutUnfollowAll', { id })}
        </Confirm>
      )}
    </Fact>
  );
}

function UserFacts({
  user: { id, email, away, disabled, unclaimed },
}: {
  user: UserView;
}): ReactNode {
  const { groups, projects } = useDirectory();
  const own = groups
    .filter((group) => membersIn(groups, [group.id]).includes(id))
    .map((group) => group.id);
  const memberships = projects.filter(
    ({ members, owners, subgroups }) =>
      [...members, ...owners].includes(id) || subgroups.some((group) => own.includes(group)),
  );
  return (
    <>
      <Fact title={t('fields.userName')}>{id}</Fact>
      {unclaimed && !disabled && (
        <Fact title={t('account.title')}>{t('hostImports.unclaimed')}</Fact>
      )}
      {disabled && <Fact title={t('account.title')}>{t('disabling.mark')}</Fact>}
      {email && <Fact title={t('fields.email')}>{email}</Fact>}
      {away && <Fact title={t('profile.availability')}>{describeAbsence(away)}</Fact>}
      {memberships.length > 0 && (
        <Fact title={t('projects.title')}>
          <ProjectLinks
            projects={Object.fromEntries(memberships.map((project) => [project.id, []]))}
          />
        </Fact>
      )}
      <PrincipalList title={t('groups.title')} ids={own.map(asPrincipal)} />
      <Followers of={{ type: 'user', id }} />
      <Following id={id} />
    </>
  );
}

export function ProfilePage(): ReactNode {
  const room = useRoom('user', useParams().id ?? '');
  const me = useUser();
  // On a phone, the user's projects and groups stand above all else.
  const directory = useRoom('directory');
  if (!room.data) return <Unloaded of={room} />;
  if (!directory.data) return <Unloaded of={directory} />;
  const { user } = room.data;
  const { id } = user;
  const actions = (
    <>
      <Button
        variant="default"
        component={Link}
        to={`/reviews?${new URLSearchParams({ author: id })}`}
      >
        {t('reviews.title')}
      </Button>
      {(me?.id === id || me?.isAdmin) && (
        <Button variant="default" component={Link} to={`${pageOf(id)}/settings`}>
          {t('settings.title')}
        </Button>
      )}
      <FollowButton of={{ type: 'user', id }} name={id} />
    </>
  );
  return (
    <Page title={user.fullName} lead={<Avatar id={id} size={40} />} actions={actions}>
      <WithSidebar aside={<UserFacts user={user} />}>
        <ActivityPanel stream={`user-${id}`} />
      </WithSidebar>
    </Page>
  );
}
