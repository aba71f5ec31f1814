import { Box, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { GroupView } from '../../../../models/contracts/people/groups.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { useCall } from '../../../api/use-call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Fact, Page, Toolbar, WithSidebar } from '../../../ui/Page.tsx';
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Initials } from '../../../ui/people/Person.tsx';
import { PrincipalList, pageOf } from '../../../ui/people/Principal.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { ActivityPanel } from '../../feeds/activity/ActivityPanel.tsx';
import { WallLink } from '../../feeds/activity/WallLink.tsx';
import { InsightsTab } from '../../feeds/insights/InsightsTab.tsx';
import { NotificationForm } from '../../feeds/notifications/NotificationForm.tsx';
import { GroupForm } from './GroupForm.tsx';

const TABS = ['activity', 'insights', 'notifications', 'settings'] as const;

function GroupFacts({ group }: { group: GroupView }): ReactNode {
  const { description, owners, users, subgroups, useMailingList, emailAddress } = group;
  return (
    <>
      {description && (
        <Fact title={t('projects.description')}>
          <Markdown text={description} />
        </Fact>
      )}
      <Fact title={t('groups.mention')}>
        <code>@@{group.id}</code>
      </Fact>
      {useMailingList && emailAddress && (
        <Fact title={t('groups.emailAddress')}>{emailAddress}</Fact>
      )}
      <PrincipalList title={t('projects.owners')} ids={owners} />
      <PrincipalList title={t('projects.members')} ids={users} />
      <PrincipalList title={t('groups.subgroups')} ids={subgroups.map(asPrincipal)} />
    </>
  );
}

export function GroupPage(): ReactNode {
  const { id = '', tab: asked = 'activity' } = useParams();
  const loaded = useCall('GET /groups/:id', { params: { id } }, useDirectory().revision);
  const navigate = useNavigate();
  const [group] = loaded.data?.groups ?? [];
  const tab = TABS.find((one) => one === asked);
  if (!tab) return <NotFoundPage />;
  if (!group) return <Unloaded of={loaded} />;

  const principal = asPrincipal(group.id);
  const home = pageOf(principal);
  const tabs = TABS.filter((one) => one !== 'settings' || group.canEdit).map((one) => ({
    id: one,
    label: t(one === 'notifications' ? 'notifications.title' : `projects.tabs.${one}`),
    path: one === 'activity' ? home : `${home}/${one}`,
  }));
  return (
    <Page
      title={group.name}
      lead={<Initials id={principal} name={group.name} size={28} isGroup />}
      actions={<WallLink scope={{ kind: 'group', id: group.id }} />}
    >
      <Toolbar>
        <TabLinks tabs={tabs} current={tab} />
      </Toolbar>
      {tab === 'settings' && (
        <Box maw={560} pt="xs">
          <GroupForm key={group.id} group={group} onCancel={() => navigate(home)} />
        </Box>
      )}
      {tab === 'notifications' && (
        <Box maw={560} pt="xs">
          <Text size="sm" c="dimmed" mb="sm">
            {t(group.useMailingList ? 'notifications.aboutGroup' : 'notifications.noList')}
          </Text>
          {group.useMailingList && <NotificationForm of="groups" id={group.id} />}
        </Box>
      )}
      {tab === 'insights' && <InsightsTab key={group.id} kind="group" id={group.id} />}
      {tab === 'activity' && (
        <WithSidebar aside={<GroupFacts group={group} />}>
          <ActivityPanel stream={`group-${group.id}`} />
        </WithSidebar>
      )}
    </Page>
  );
}
