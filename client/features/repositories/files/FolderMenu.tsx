import { Menu, Popover } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis, Eye, EyeOff, FolderArchive, Link2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { FolderPage, PathQuery } from '../../../../models/contracts/repositories/files.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { LazyMenu } from '../../../ui/LazyMenu.tsx';
import { depotPathOf, exactVersion } from '../places/address.ts';
import { Archiving } from './ArchiveButton.tsx';
import classes from './files.module.css';
import { ShortLink } from './Sharing.tsx';

/** What is seldom done with a folder. A link or a download then shows in the menu's place. */
export function FolderMenu({ folder: { place, deleted } }: { folder: FolderPage }): ReactNode {
  const user = useUser();
  const [params, edit] = useQueryString();
  const showsDeleted = params.has('showDeleted');
  // A download is of the folder as it was on screen at the click.
  const [shown, show] = useState<'link' | PathQuery | null>(null);
  const close = useCallback(() => show(null), []);
  const button = (
    <IconButton label={t('files.more')}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <Popover
      opened={shown !== null}
      onDismiss={close}
      closeOnClickOutside={shown === 'link'}
      trapFocus={shown === 'link'}
      withRoles={false}
      withinPortal={false}
      position="bottom-end"
      width={340}
      shadow="md"
    >
      <Popover.Target>
        <div className={classes.tools}>
          <LazyMenu position="bottom-end" button={button}>
            {!deleted && (
              <>
                <Menu.Item
                  leftSection={showsDeleted ? <EyeOff /> : <Eye />}
                  onClick={() =>
                    edit({ showDeleted: showsDeleted ? '' : 'true' }, { replace: true })
                  }
                >
                  {t(showsDeleted ? 'files.hideDeleted' : 'files.showDeleted')}
                </Menu.Item>
                <Menu.Item
                  leftSection={<FolderArchive />}
                  onClick={() => show({ path: depotPathOf(place), v: exactVersion(place) })}
                >
                  {t('files.archive.start')}
                </Menu.Item>
              </>
            )}
            <Menu.Item leftSection={<Link2 />} onClick={user ? () => show('link') : askToLogIn}>
              {t('files.shortLink')}
            </Menu.Item>
          </LazyMenu>
        </div>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        {shown === 'link' && <ShortLink place={place} />}
        {shown && shown !== 'link' && <Archiving query={shown} onDone={close} />}
      </Popover.Dropdown>
    </Popover>
  );
}
