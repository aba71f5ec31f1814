import { Button, Combobox, useCombobox } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { enterTakesFirstOption } from '../../../ui/first-option.ts';
import type { EditQuery } from '../../../ui/hooks/use-query-string.ts';
import { ALL_USERS, type ListQuery, USER_ROLES, type UserRole } from './list-query.ts';

const MAX_SUGGESTED = 3;

/** Whom typed text may mean, by id or name. If nobody, it is taken as an id. */
function suggest(typed: string, users: readonly UserView[]): string[] {
  const text = typed.toLowerCase();
  const exact = users.filter(({ id }) => id.toLowerCase() === text);
  const like = users.filter(({ id, fullName }) => `${id} ${fullName}`.toLowerCase().includes(text));
  const ids = [...new Set([...exact, ...like])].map(({ id }) => id);
  return ids.length > 0 ? ids.slice(0, MAX_SUGGESTED) : [typed];
}

export function UserFilter({ query, edit }: { query: ListQuery; edit: EditQuery }): ReactNode {
  const me = useUser()?.id;
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: () => setTyped(''),
  });
  const name = typed.trim();
  const users = useCall('GET /users', combobox.dropdownOpened ? { query: {} } : null).data?.users;
  const offered = name ? suggest(name, users ?? []) : [me ?? []].flat();
  const chosen = USER_ROLES.find((role) => query[role]);

  function describe(role: UserRole, user = ''): string {
    if (user === me) return t(`reviews.user.mine.${role}`);
    return t(`reviews.user.theirs.${role}`, { user });
  }

  function choose(option: string): void {
    edit({ ...ALL_USERS, ...JSON.parse(option) });
    combobox.closeDropdown();
    combobox.focusTarget();
  }

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={choose}
      size="xs"
      shadow="md"
      width={260}
      position="bottom-start"
    >
      <Combobox.Target withAriaAttributes={false}>
        <Button
          variant="default"
          maw={260}
          title={t('reviews.user.label')}
          aria-haspopup="listbox"
          data-set={chosen}
          leftSection={<UserRound />}
          rightSection={<ChevronDown />}
          onClick={() => combobox.toggleDropdown()}
        >
          {chosen ? describe(chosen, query[chosen]?.join(', ')) : t('reviews.user.all')}
        </Button>
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          aria-label={t('reviews.user.find')}
          placeholder={t('reviews.user.find')}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => enterTakesFirstOption(combobox, event)}
        />
        <Combobox.Options aria-label={t('reviews.user.label')}>
          {!name && <Combobox.Option value="{}">{t('reviews.user.all')}</Combobox.Option>}
          {offered.flatMap((user) =>
            USER_ROLES.map((role) => (
              <Combobox.Option key={`${role} ${user}`} value={JSON.stringify({ [role]: user })}>
                {describe(role, user)}
              </Combobox.Option>
            )),
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
