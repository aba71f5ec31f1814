import { Badge, Button, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { KeyRound, LogIn, type LucideIcon, Plus, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import type { Shareable } from '../../../models/contracts/automation/test-definitions.ts';
import { hasAllWords } from '../../../models/rules/reviews/review-filter.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import type { Loaded } from '../../api/use-call.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { useQueryString } from '../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../ui/lists/FilterInput.tsx';
import { Listing, ListingRow } from '../../ui/lists/Listing.tsx';
import { Page, Toolbar } from '../../ui/Page.tsx';
import { Initials } from '../../ui/people/Person.tsx';
import { Shortened } from '../../ui/Shortened.tsx';
import { EmptyState, Unloaded } from '../../ui/States.tsx';
import { TabLinks } from '../../ui/TabLinks.tsx';

const DESCRIPTION_LENGTH = 100;
const NEW = 'new';

export interface Owned extends Shareable {
  isOwner: boolean;
  canEdit: boolean;
  isInUse: boolean;
}

export type ShareableKind = 'workflows' | 'definitions';

interface Props<Item> {
  kind: ShareableKind;
  icon: LucideIcon;
  loaded: Loaded<readonly Item[]>;
  /** The form in the dialog. With no item, it makes one. */
  formFor(item: Item | undefined, close: () => void): ReactNode;
}

function Row({ item }: { item: Owned }): ReactNode {
  const { search, hash } = useLocation();
  const params = new URLSearchParams(search);
  params.set('open', String(item.id));
  const facts = (
    <>
      {item.shared && <Badge>{t(item.id === 0 ? 'workflows.global' : 'shareable.isShared')}</Badge>}
      {item.isOwner && (
        <Tooltip label={t('shareable.yours')}>
          <KeyRound role="img" aria-label={t('shareable.yours')} />
        </Tooltip>
      )}
    </>
  );
  return (
    <ListingRow
      picture={<Initials id={item.name} name={item.name} size={32} isGroup />}
      name={item.name}
      to={`?${params}${hash}`}
      facts={facts}
    >
      <Shortened text={item.description} length={DESCRIPTION_LENGTH} />
    </ListingRow>
  );
}

/** The list of workflows or of test definitions. The one in `?open=` is in a dialog. */
export function ShareablePage<Item extends Owned>(props: Props<Item>): ReactNode {
  const { kind, icon, loaded, formFor } = props;
  const user = useUser();
  const [params, edit] = useQueryString();
  const keywords = params.get('keywords') ?? '';
  const all = (loaded.data ?? []).filter((one) =>
    hasAllWords([one.name, one.description], keywords),
  );
  const lists = { mine: all.filter(({ isOwner }) => isOwner), all };
  const scope = useLocation().hash === '#mine' ? 'mine' : 'all';
  const opened = loaded.data?.find(({ id }) => String(id) === params.get('open'));
  const close = (): void => edit({ open: '' });

  function content(): ReactNode {
    if (!loaded.data) return <Unloaded of={loaded} />;
    if (scope === 'mine' && !user) {
      return (
        <EmptyState icon={LogIn} title={t(`${kind}.needsLogin`)}>
          <Button onClick={askToLogIn}>{t('auth.logIn')}</Button>
        </EmptyState>
      );
    }
    if (lists[scope].length === 0) {
      return (
        <EmptyState icon={icon} title={t(`${kind}.${keywords ? 'noMatch' : 'empty'}`)}>
          <p>{t(`${kind}.about`)}</p>
        </EmptyState>
      );
    }
    return (
      <Listing label={t(`${kind}.${scope}`)}>
        {lists[scope].map((item) => (
          <Row key={item.id} item={item} />
        ))}
      </Listing>
    );
  }

  const add = user && (
    <Button leftSection={<Plus />} onClick={() => edit({ open: NEW })}>
      {t(`${kind}.add`)}
    </Button>
  );
  const tabs = (['mine', 'all'] as const).map((id) => ({
    id,
    label: t(`${kind}.${id}`),
    count: lists[id].length,
  }));
  return (
    <Page title={t(`${kind}.title`)} actions={add}>
      <Toolbar>
        <TabLinks tabs={tabs} current={scope} />
        <FilterInput
          type="search"
          my={6}
          label={t(`${kind}.search`)}
          leftSection={<Search />}
          value={keywords}
          appliesOn="pause"
          onApply={(text) => edit({ keywords: text }, { replace: true })}
        />
      </Toolbar>
      {content()}
      {(opened || (user && params.get('open') === NEW)) && (
        <Dialog key={opened?.id} title={opened?.name ?? t(`${kind}.add`)} wide onClose={close}>
          {formFor(opened, close)}
        </Dialog>
      )}
    </Page>
  );
}
