import { Badge, Button, Group } from '@mantine/core';
import { t } from 'i18next';
import { Plus, Search, UsersRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GroupView } from '../../../../models/contracts/people/groups.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { Listing, ListingRow } from '../../../ui/lists/Listing.tsx';
import { MoreRows } from '../../../ui/lists/LiveList.tsx';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { Page, Toolbar } from '../../../ui/Page.tsx';
import { Avatar, Initials } from '../../../ui/people/Person.tsx';
import { pageOf } from '../../../ui/people/Principal.tsx';
import { Shortened } from '../../../ui/Shortened.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { GroupForm } from './GroupForm.tsx';

const DESCRIPTION_LENGTH = 90;
const OWNERS_SHOWN = 3;

function Row({ group }: { group: GroupView }): ReactNode {
  const { name, owners, memberCount } = group;
  const id = asPrincipal(group.id);
  const facts = (
    <>
      <Group gap={2} role="img" aria-label={t('groups.ownedBy', { owners: owners.join(', ') })}>
        {owners.slice(0, OWNERS_SHOWN).map((owner) => (
          <Avatar key={owner} id={owner} />
        ))}
        {owners.length > OWNERS_SHOWN && `+${owners.length - OWNERS_SHOWN}`}
      </Group>
      {t('groups.memberCount', { count: memberCount })}
    </>
  );
  return (
    <ListingRow
      picture={<Initials id={id} name={name} size={32} isGroup />}
      name={name}
      to={pageOf(id)}
      marks={
        group.isInGroup && (
          <Badge>{t(`projects.roles.${group.isMember ? 'member' : 'owner'}`)}</Badge>
        )
      }
      facts={facts}
    >
      <Shortened text={group.description} length={DESCRIPTION_LENGTH} />
    </ListingRow>
  );
}

function Rows({ keywords }: { keywords: string }): ReactNode {
  const pages = usePages({
    key: ['groups', keywords],
    fetchPage: async (last: GroupView | undefined, max: number) =>
      (await call('GET /groups', { query: { keywords, after: last?.id, max } })).groups,
    revision: useDirectory().revision,
  });
  const { read, failure, loadMore } = pages;
  if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
  if (read.rows.length === 0) {
    return (
      <EmptyState icon={UsersRound} title={t('groups.empty')}>
        <p>{t('groups.about')}</p>
      </EmptyState>
    );
  }
  return (
    <>
      <Listing label={t('groups.title')}>
        {read.rows.map((group) => (
          <Row key={group.id} group={group} />
        ))}
      </Listing>
      {(read.hasMore || failure) && <MoreRows key={read.rows.length} list={pages} />}
    </>
  );
}

export function GroupsPage(): ReactNode {
  const [params, edit] = useQueryString();
  const [isAdding, setAdding] = useState(false);
  const keywords = params.get('keywords') ?? '';
  const add = useUser()?.addGroupAllowed && (
    <Button leftSection={<Plus />} onClick={() => setAdding(true)}>
      {t('groups.add')}
    </Button>
  );
  return (
    <Page title={t('groups.title')} actions={add}>
      <Toolbar>
        <FilterInput
          type="search"
          my={6}
          label={t('groups.search')}
          leftSection={<Search />}
          maxLength={200}
          value={keywords}
          appliesOn="pause"
          onApply={(text) => edit({ keywords: text }, { replace: true })}
        />
      </Toolbar>
      <Rows keywords={keywords} />
      {isAdding && (
        <Dialog title={t('groups.add')} wide onClose={() => setAdding(false)}>
          <GroupForm onCancel={() => setAdding(false)} />
        </Dialog>
      )}
    </Page>
  );
}
