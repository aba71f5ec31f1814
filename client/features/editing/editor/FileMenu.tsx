import { ActionIcon, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type {
  EditedFile,
  FilePatch,
  SharedEdit,
} from '../../../../models/contracts/editing/edits.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { ConfirmDialog, PathDialog } from './dialogs.tsx';
import { applyEdits } from './edit-calls.ts';

function patchFile({ id }: SharedEdit, body: FilePatch): Promise<unknown> {
  return applyEdits(call('PATCH /edits/:id/files', { params: { id }, body }));
}

export function FileMenu({ edit, file }: { edit: SharedEdit; file: EditedFile }): ReactNode {
  const { key, path, deleted } = file;
  const [asked, ask] = useState<'rename' | 'remove' | null>(null);
  const close = (): void => ask(null);
  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon aria-label={t('common.actionsFor', { name: path })}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item disabled={deleted} onClick={() => ask('rename')}>
            {t('editor.files.rename')}
          </Menu.Item>
          <Menu.Item
            onClick={() => patchFile(edit, { key, deleted: !deleted }).catch(reportFailure)}
          >
            {t(deleted ? 'editor.files.restore' : 'editor.files.delete')}
          </Menu.Item>
          <Menu.Item
            disabled={edit.resolution ? file.clash !== null : edit.files.length === 1}
            onClick={() => ask('remove')}
          >
            {t('editor.files.remove')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asked === 'rename' && (
        <PathDialog
          title={t('editor.files.rename')}
          about={t('editor.files.pathAbout', { root: placeName(edit) })}
          action={t('editor.files.renameAction')}
          initial={path}
          onSubmit={(wanted) => patchFile(edit, { key, path: wanted }).then(close)}
          onClose={close}
        />
      )}
      {asked === 'remove' && (
        <ConfirmDialog
          title={t('editor.files.remove')}
          about={t('editor.files.removeAbout', { file: path })}
          action={t('editor.files.removeAction')}
          onSubmit={() =>
            applyEdits(call('DELETE /edits/:id/files', { params: { id: edit.id }, query: { key } }))
          }
          onClose={close}
        />
      )}
    </>
  );
}
