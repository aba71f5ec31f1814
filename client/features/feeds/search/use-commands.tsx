import { Kbd } from '@mantine/core';
import { t } from 'i18next';
import { ArrowRight, Keyboard, LogIn, LogOut } from 'lucide-react';
import type { SessionUser } from '../../../../models/contracts/people/site.ts';
import { logOut } from '../../../api/login.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { type Destination, destinationsFor } from '../../../ui/destinations.ts';
import { useSchemeSwitch } from '../../../ui/hooks/use-scheme-switch.ts';
import { commandLabel } from '../../../ui/keyboard/command-label.ts';
import { COMMANDS, handlerOf, hasKey, keyLabel } from '../../../ui/keyboard/shortcuts.ts';
import { pageOf } from '../../../ui/people/Principal.tsx';
import type { Item } from './items.tsx';

function pagesFor(user: SessionUser | null): Destination[] {
  const pages: Destination[] = [
    ['/', t('home.title')],
    ...destinationsFor(user),
    ['/compare', t('palette.compare')],
  ];
  if (user) {
    pages.push(
      [pageOf(user.id), t('profile.title')],
      [`${pageOf(user.id)}/settings`, t('settings.title')],
      ['/account', t('account.title')],
      ['/edits', t('editor.title')],
    );
  }
  return pages;
}

function pageCommands(): Item[] {
  return COMMANDS.filter((command) => command !== 'palette' && handlerOf(command)).map(
    (command) => ({
      key: command,
      group: 'page',
      icon: <Keyboard />,
      title: commandLabel(command),
      note: hasKey(command) && <Kbd size="xs">{keyLabel(command)}</Kbd>,
      run: () => handlerOf(command)?.(),
    }),
  );
}

/** All that the palette can do here, for this person. */
export function useCommands(go: (url: string) => void): Item[] {
  const user = useUser();
  const scheme = useSchemeSwitch();
  const session = user
    ? { icon: <LogOut />, title: t('auth.logOut'), run: () => logOut().catch(reportFailure) }
    : { icon: <LogIn />, title: t('auth.logIn'), run: askToLogIn };

  const everywhere = [
    ...pagesFor(user).map(([url, page]) => ({
      icon: <ArrowRight />,
      title: t('palette.goTo', { page }),
      run: () => go(url),
    })),
    {
      icon: <scheme.Icon />,
      title: scheme.label,
      keywords: t('palette.schemeWords'),
      run: scheme.toggle,
    },
    session,
  ];
  return [
    ...pageCommands(),
    ...everywhere.map((command): Item => ({ ...command, key: command.title, group: 'command' })),
  ];
}
