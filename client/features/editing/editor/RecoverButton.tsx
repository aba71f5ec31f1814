import { Button, type ButtonProps } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { editAddress } from './address.ts';
import { applyEdits } from './edit-calls.ts';

const CALLS = { restore: 'POST /edits/:id/restore', openLate: 'POST /edits/:id/late' } as const;

interface Props extends ButtonProps {
  id: string;
  action: keyof typeof CALLS;
}

/** Brings back a discarded edit, or typing that came too late, and goes there. */
export function RecoverButton({ id, action, ...look }: Props): ReactNode {
  const navigate = useNavigate();
  const [isBusy, setBusy] = useState(false);

  async function recover(): Promise<void> {
    setBusy(true);
    try {
      const [edit] = await applyEdits(call(CALLS[action], { params: { id } }));
      if (edit) await navigate(editAddress(edit.id));
    } catch (error) {
      reportFailure(error);
    } finally {
      setBusy(false);
    }
  }

  return (
    <Button variant="default" loading={isBusy} onClick={recover} {...look}>
      {t(`editor.recover.${action}`)}
    </Button>
  );
}
