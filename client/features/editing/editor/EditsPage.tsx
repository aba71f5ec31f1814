import { ActionIcon, Button, Group, Text, Title } from '@mantine/core';
import { t } from 'i18next';
import { PencilLine, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'react-router';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { isRestorable } from '../../../../models/rules/editing/edits.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { flushOfflineCopies } from '../session/flush-offline-copies.ts';
import { AvatarStack } from './AvatarStack.tsx';
import { editAddress } from './address.ts';
import { ConfirmDialog, DiscardDialog } from './dialogs.tsx';
import classes from './editor.module.css';
import { RecoverButton } from './RecoverButton.tsx';
import { resolutionTitle } from './resolution-title.ts';

function namesOf(files: readonly { path: string }[]): string {
  return files.map(({ path }) => path).join(', ');
}

function RowActions({ edit, children }: { edit: SharedEdit; children: ReactNode }): ReactNode {
  const depot = useRoom('depots').data?.depots.find(({ name }) => name === edit.depot);
  if (!useUser() || !depot?.canWrite) return null;
  return (
    <Group gap={4} justify="end" wrap="nowrap">
      {children}
    </Group>
  );
}

function OpenActions({ edit }: { edit: SharedEdit }): ReactNode {
  const [isDiscarding, setDiscarding] = useState(false);
  return (
    <RowActions edit={edit}>
      <Button component={Link} to={editAddress(edit.id)} variant="default" h={26}>
        {t(edit.people.length > 0 ? 'editor.list.join' : 'editor.list.resume')}
      </Button>
      <ActionIcon
        aria-label={t('editor.discard.of', { file: resolutionTitle(edit) ?? namesOf(edit.files) })}
        onClick={() => setDiscarding(true)}
      >
        <Trash2 />
      </ActionIcon>
      {isDiscarding && <DiscardDialog id={edit.id} onClose={() => setDiscarding(false)} />}
    </RowActions>
  );
}

function LateActions({ edit }: { edit: SharedEdit }): ReactNode {
  const { id, late } = edit;
  const [isDismissing, setDismissing] = useState(false);
  const title = t('editor.recover.dismissOf', { file: namesOf(late) });
  return (
    <RowActions edit={edit}>
      <RecoverButton id={id} action="openLate" h={26} />
      <ActionIcon aria-label={title} onClick={() => setDismissing(true)}>
        <Trash2 />
      </ActionIcon>
      {isDismissing && (
        <ConfirmDialog
          title={title}
          about={t('editor.recover.dismissAbout')}
          action={t('editor.discard.action')}
          onSubmit={() => call('DELETE /edits/:id/late', { params: { id } })}
          onClose={() => setDismissing(false)}
        />
      )}
    </RowActions>
  );
}

function Users({ ids }: { ids: readonly string[] }): ReactNode {
  return (
    ids.length > 0 && (
      <span role="img" aria-label={ids.join(', ')}>
        <AvatarStack users={ids} />
      </span>
    )
  );
}

/** The lists have the same columns, so that they line up. */
function columnsOf(
  files: (edit: SharedEdit) => readonly { path: string }[],
  typists: (edit: SharedEdit) => readonly string[],
  actions: (edit: SharedEdit) => ReactNode,
): Column<SharedEdit>[] {
  return [
    {
      title: t('editor.list.files'),
      cell: (edit) => (
        <Link to={editAddress(edit.id)}>{resolutionTitle(edit) ?? namesOf(files(edit))}</Link>
      ),
    },
    {
      title: t('editor.list.place'),
      from: 'medium',
      cell: ({ review, ...place }) =>
        review === null ? (
          placeName(place)
        ) : (
          <Link to={`/reviews/${review}`}>{t('editor.list.review', { review })}</Link>
        ),
    },
    {
      title: t('editor.list.authors'),
      width: 120,
      from: 'medium',
      cell: (edit) => <Users ids={typists(edit)} />,
    },
    {
      title: t('editor.list.people'),
      width: 96,
      from: 'medium',
      cell: ({ people }) => <Users ids={people} />,
    },
    {
      title: t('editor.list.updated'),
      width: 'time',
      from: 'medium',
      cell: ({ updated }) => <Time at={updated} />,
    },
    { title: t('common.actions'), untitled: true, width: 200, cell: actions },
  ];
}

const COLUMNS = {
  late: columnsOf(
    ({ late }) => late,
    ({ late }) => [...new Set(late.flatMap(({ users }) => users))],
    (edit) => <LateActions edit={edit} />,
  ),
  open: columnsOf(
    ({ files }) => files,
    ({ authors }) => authors,
    (edit) => <OpenActions edit={edit} />,
  ),
  discarded: columnsOf(
    ({ files }) => files,
    ({ authors }) => authors,
    (edit) => (
      <RowActions edit={edit}>
        <RecoverButton id={edit.id} action="restore" h={26} />
      </RowActions>
    ),
  ),
};

function List({ kind, edits }: { kind: keyof typeof COLUMNS; edits: SharedEdit[] }): ReactNode {
  if (edits.length === 0) return null;
  const title = t(`editor.list.${kind}.title`);
  return (
    <section className={classes.listed} aria-label={title}>
      <Title order={2}>{title}</Title>
      <p>{t(`editor.list.${kind}.about`)}</p>
      <DataTable columns={COLUMNS[kind]} rows={edits} keyOf={({ id }) => id} />
    </section>
  );
}

function Lists({ edits, ended }: Snapshots['edits']): ReactNode {
  // One that was opened and left untouched holds nothing to resume.
  const open = edits.filter(({ authors, people }) => authors.length + people.length > 0);
  const late = [...edits, ...ended].filter((edit) => edit.late.length > 0);
  const discarded = ended.filter((edit) => isRestorable(edit, Date.now() / 1000));
  return (
    <>
      <List kind="late" edits={late} />
      <List kind="open" edits={open} />
      {open.length + late.length === 0 && (
        <EmptyState icon={PencilLine} title={t('editor.list.none')}>
          <Text c="dimmed">{t('editor.list.noneAbout')}</Text>
          <Button component={Link} to="/files" variant="default">
            {t('editor.list.browse')}
          </Button>
        </EmptyState>
      )}
      <List kind="discarded" edits={discarded} />
    </>
  );
}

export function EditsPage(): ReactNode {
  const room = useRoom('edits');
  const user = useUser()?.id;
  useEffect(() => {
    if (user) flushOfflineCopies(user).catch(reportFailure);
  }, [user]);
  return (
    <Page title={t('editor.title')}>
      {room.data ? <Lists {...room.data} /> : <Unloaded of={room} />}
    </Page>
  );
}
