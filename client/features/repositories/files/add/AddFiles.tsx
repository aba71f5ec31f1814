import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown, FilePlus, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Entry, Place } from '../../../../../models/contracts/repositories/files.ts';
import { branchRoot, toDepotFile } from '../../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../../api/call.ts';
import { useUser } from '../../../../api/session.ts';
import { useRoom } from '../../../../sync/rooms.ts';
import { LazyMenu } from '../../../../ui/LazyMenu.tsx';
import { lazyDialog } from '../../../../ui/lazy-part.tsx';
import { editAddress } from '../../../editing/editor/address.ts';
import { PathDialog } from '../../../editing/editor/dialogs.tsx';
import { useDepot } from '../../frame/use-depot.ts';

const UploadDialog = lazyDialog(async () => (await import('./UploadDialog.tsx')).UploadDialog);

export interface FolderProps {
  place: Place;
  entries: readonly Entry[];
}

/** The new file opens in the shared editor, and is saved like any other edit. */
function NewFileDialog({ place, onClose }: { place: Place; onClose(): void }): ReactNode {
  const navigate = useNavigate();

  async function create(typed: string): Promise<void> {
    const path = typed.replace(/^\/+/, '');
    const body = { path: toDepotFile(place, path), create: true };
    for (const { id, files } of (await call('POST /edits', { body })).edits) {
      await navigate(editAddress(id, files.find((file) => file.path === path)?.key));
    }
  }

  return (
    <PathDialog
      title={t('files.add.create')}
      about={t('editor.files.pathAbout', { root: branchRoot(place) })}
      action={t('files.add.createAction')}
      initial={place.path && `${place.path}/`}
      onSubmit={create}
      onClose={onClose}
    />
  );
}

function AddMenu(folder: FolderProps): ReactNode {
  const [opened, open] = useState<'create' | 'upload' | null>(null);
  const close = (): void => open(null);
  const canWrite = useDepot(folder.place.depot).data?.canWrite;
  const isAllowed = useRoom('edits').data?.allowed;
  if (canWrite === false || isAllowed === false) return null;
  return (
    <>
      <LazyMenu
        position="bottom-end"
        button={
          <Button variant="default" rightSection={<ChevronDown />}>
            {t('files.add.menu')}
          </Button>
        }
      >
        <Menu.Item leftSection={<FilePlus />} onClick={() => open('create')}>
          {t('files.add.create')}
        </Menu.Item>
        <Menu.Item leftSection={<Upload />} onClick={() => open('upload')}>
          {t('files.add.upload')}
        </Menu.Item>
      </LazyMenu>
      {opened === 'create' && <NewFileDialog place={folder.place} onClose={close} />}
      {opened === 'upload' && <UploadDialog {...folder} onClose={close} />}
    </>
  );
}

export function AddFiles(folder: FolderProps): ReactNode {
  return useUser() && <AddMenu {...folder} />;
}
