import { Button, type ButtonProps } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { AvatarStack } from './AvatarStack.tsx';
import { editAddress } from './address.ts';

interface Props extends ButtonProps {
  /** Whether an open edit resolves this conflict. */
  resolves(edit: SharedEdit): boolean;
  open(): Promise<{ edits: SharedEdit[] }>;
}

/** Opens a conflict in the shared editor, and shows who is resolving it already. */
export function ResolveButton({ resolves, open, ...rest }: Props): ReactNode {
  const navigate = useNavigate();
  const [isOpening, setOpening] = useState(false);
  const { data } = useRoom('edits');
  if (data?.allowed === false) return null;
  const people = data?.edits.find((edit) => edit.resolution && resolves(edit))?.people ?? [];

  async function start(): Promise<void> {
    setOpening(true);
    try {
      for (const { id } of (await open()).edits) await navigate(editAddress(id));
    } catch (error) {
      reportFailure(error);
    } finally {
      setOpening(false);
    }
  }

  return (
    <Button
      {...rest}
      rightSection={people.length > 0 && <AvatarStack users={people} size={18} />}
      loading={isOpening}
      onClick={start}
    >
      {t('editor.resolution.open')}
    </Button>
  );
}
