import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { t } from 'i18next';
import { PencilLine, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SharedEdit } from '../../../models/contracts/files/edits.ts';
import { branchRoot } from '../../../models/rules/files/depot-path.ts';
import { useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { type Column, DataTable } from '../../ui/lists/DataTable.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../ui/States.tsx';
import { Time } from '../../ui/Time.tsx';
import { editAddress } from './address.ts';
import { DiscardDialog } from './dialogs.tsx';
import { Faces } from './Faces.tsx';

function namesOf({ files }: SharedEdit): string {
  return files.map(({ path }) => path).join(', ');
}

function Actions({ edit }: { edit: SharedEdit }): ReactNode {
  const [isDiscarding, setDiscarding] = useState(false);
  if (!useUser()) return null;
  return (
    <Group gap={4} justify="end" wrap="nowrap">
      <Button component={Link} to={editAddress(edit.id)} variant="default" h={26}>
        {t(edit.people.length > 0 ? 'editor.list.join' : 'editor.list.resume')}
      </Button>
      <ActionIcon
        aria-label={t('editor.discard.of', { file: namesOf(edit) })}
        onClick={() => setDiscarding(true)}
      >
        <Trash2 />
      </ActionIcon>
      {isDiscarding && <DiscardDialog id={edit.id} onClose={() => setDiscarding(false)} />}
    </Group>
  );
}

function Users({ ids }: { ids: readonly string[] }): ReactNode {
  return (
    ids.length > 0 && (
      <span role="img" aria-label={ids.join(', ')}>
        <Faces users={ids} />
      </span>
    )
  );
}

const COLUMNS: Column<SharedEdit>[] = [
  {
    title: t('editor.list.files'),
    cell: (edit) => <Link to={editAddress(edit.id)}>{namesOf(edit)}</Link>,
  },
  {
    title: t('editor.list.place'),
    from: 'medium',
    cell: ({ review, ...place }) =>
      review === null ? (
        branchRoot(place)
      ) : (
        <Link to={`/reviews/${review}`}>{t('editor.list.review', { review })}</Link>
      ),
  },
  {
    title: t('editor.list.authors'),
    width: 120,
    from: 'medium',
    cell: ({ authors }) => <Users ids={authors} />,
  },
  { title: t('editor.list.people'), width: 96, cell: ({ people }) => <Users ids={people} /> },
  {
    title: t('editor.list.updated'),
    width: 'time',
    from: 'medium',
    cell: ({ updated }) => <Time at={updated} />,
  },
  {
    title: t('common.actions'),
    untitled: true,
    width: 132,
    cell: (edit) => <Actions edit={edit} />,
  },
];

export function EditsPage(): ReactNode {
  const room = useRoom('edits');
  // One that was opened and left untouched holds nothing to resume.
  const edits = room.data?.edits.filter(
    ({ authors, people }) => authors.length + people.length > 0,
  );
  return (
    <Page title={t('editor.title')}>
      {!edits && <Unloaded of={room} />}
      {edits?.length === 0 && (
        <EmptyState icon={PencilLine} title={t('editor.list.none')}>
          <Text c="dimmed">{t('editor.list.noneAbout')}</Text>
          <Button component={Link} to="/files" variant="default">
            {t('editor.list.browse')}
          </Button>
        </EmptyState>
      )}
      {!!edits?.length && <DataTable columns={COLUMNS} rows={edits} keyOf={({ id }) => id} />}
    </Page>
  );
}
