import { Button, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Pencil, PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { baseName, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { nameOf, useName } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useEditor } from '../../../ui/hooks/use-editor.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { AvatarStack } from './AvatarStack.tsx';

interface Props {
  depotFile: string;
  /** Starts from this review's head version, and saves as its next. */
  review?: number;
  /** For a row of quiet buttons. */
  compact?: boolean;
}

function keyIn(edit: SharedEdit, depotFile: string): string | undefined {
  const wanted = pathInBranch(edit, depotFile);
  return edit.files.find(({ path }) => path === wanted)?.key;
}

function OpenButton({
  depotFile,
  review,
  compact,
  edit,
}: Props & { edit?: SharedEdit }): ReactNode {
  const showEditor = useEditor();
  const [isOpening, setOpening] = useState(false);
  const { people = [], authors = [] } = edit ?? {};
  const user = useUser();
  // Draws again once the names are in.
  useName(people.at(-1) ?? user?.id ?? '');

  async function open(): Promise<void> {
    setOpening(true);
    try {
      const { edits } = await call('POST /edits', { body: { path: depotFile, review } });
      for (const opened of edits) showEditor({ edit: opened.id, file: keyIn(opened, depotFile) });
    } catch (error) {
      reportFailure(error);
    } finally {
      setOpening(false);
    }
  }

  const unattended = authors.length > 0 ? 'resume' : 'edit';
  const verb = people.length > 0 ? 'join' : unattended;
  const label = t(`editor.${verb}File`, {
    file: baseName(depotFile),
    names: people.map(nameOf).join(', '),
  });
  const icon = verb === 'edit' ? <Pencil /> : <PencilLine color="var(--info)" />;
  const avatars = people.length > 0 && <AvatarStack users={people} size={18} />;
  if (compact) {
    return (
      <IconButton label={label} disabled={isOpening} onClick={open}>
        {avatars}
        {icon}
        <span data-word>{t(`editor.${verb}`)}</span>
      </IconButton>
    );
  }
  return (
    <Tooltip label={label}>
      <Button
        variant="default"
        aria-label={label}
        leftSection={icon}
        rightSection={avatars}
        loading={isOpening}
        onClick={open}
      >
        {t(`editor.${verb}`)}
      </Button>
    </Tooltip>
  );
}

/** Opens a file in the shared editor, and shows who is editing it already. */
export function EditFile(props: Props): ReactNode {
  const user = useUser();
  const { data } = useRoom('edits');
  if (!user || data?.allowed === false) return null;
  const edit = data?.edits.findLast(
    (one) =>
      !one.resolution && one.review === (props.review ?? null) && keyIn(one, props.depotFile),
  );
  return <OpenButton {...props} edit={edit} />;
}
