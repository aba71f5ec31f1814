import { Button, Group, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import {
  branchRoot,
  placeName,
  toDepotFile,
} from '../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { read } from '../../../api/queries.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { editAddress } from './address.ts';
import { PathDialog } from './dialogs.tsx';
import { applyEdits } from './edit-calls.ts';
import { People } from './People.tsx';

/** A file that another edit has. */
interface Elsewhere {
  other: SharedEdit;
  file: EditedFile;
}

function fileAt(edit: SharedEdit, given: string): EditedFile | undefined {
  return edit.files.find(({ path }) => [path, `/${path}`, toDepotFile(edit, path)].includes(given));
}

async function findElsewhere(edit: SharedEdit, path: string): Promise<Elsewhere | undefined> {
  const { edits } = await read('GET /edits', { query: {} });
  for (const other of edits.toReversed()) {
    const isAlike = branchRoot(other) === branchRoot(edit) && other.review === edit.review;
    const isInUse = other.authors.length + other.people.length + other.away.length > 0;
    const file = isAlike && isInUse && fileAt(other, path);
    if (file) return { other, file };
  }
  return undefined;
}

interface Props {
  edit: SharedEdit;
  initial: string;
  onShow(key: string): void;
  onClose(): void;
}

export function AddFileDialog({ edit, initial, onShow, onClose }: Props): ReactNode {
  const [elsewhere, setElsewhere] = useState<Elsewhere>();

  async function add(path: string): Promise<void> {
    const params = { id: edit.id };
    const [changed] = await applyEdits(call('POST /edits/:id/files', { params, body: { path } }));
    const added = changed && fileAt(changed, path);
    if (added) onShow(added.key);
    onClose();
  }

  async function submit(path: string): Promise<void> {
    const found = fileAt(edit, path) ? undefined : await findElsewhere(edit, path);
    if (found) setElsewhere(found);
    else await add(path);
  }

  if (!elsewhere) {
    return (
      <PathDialog
        title={t('editor.files.add')}
        about={t('editor.files.addAbout', { root: placeName(edit) })}
        action={t('editor.files.addAction')}
        initial={initial}
        onSubmit={submit}
        onClose={onClose}
      />
    );
  }
  const { other, file } = elsewhere;
  return (
    <Dialog title={t('editor.files.add')} onClose={onClose}>
      <Stack gap="md">
        <Text>{t('editor.files.elsewhere', { file: file.path })}</Text>
        <People
          label={t('editor.files.elsewhereBy')}
          ids={[...new Set([...other.people, ...other.authors, ...other.away])]}
        />
        <Group gap="xs" justify="end">
          <Button variant="default" onClick={() => add(file.path).catch(reportFailure)}>
            {t('editor.files.addAnyway')}
          </Button>
          <Button component={Link} to={editAddress(other.id, file.key)} data-autofocus>
            {t('editor.files.joinOther')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
