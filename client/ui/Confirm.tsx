import { Button, Group, Stack } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { asFailure } from '../api/failure.ts';
import { Dialog } from './Dialog.tsx';
import { Problem } from './States.tsx';

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  /** What it does cannot be undone. */
  destroys?: boolean;
  onConfirm(): unknown;
  onClose(): void;
  children: ReactNode;
}

/** Asks before acting. If the server refuses, its reason takes the question's place. */
export function Confirm({
  title,
  action,
  destroys,
  onConfirm,
  onClose,
  children,
}: Props): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function confirm(): Promise<void> {
    setBusy(true);
    try {
      await onConfirm();
      onClose();
    } catch (error) {
      setRefusal(asFailure(error).message);
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <Stack gap="md">
        {refusal ? <Problem>{refusal}</Problem> : <div>{children}</div>}
        <Group gap="xs" justify="end">
          <Button variant="default" data-autofocus onClick={onClose}>
            {t(refusal ? 'common.ok' : 'common.cancel')}
          </Button>
          {!refusal && (
            <Button
              color={destroys ? 'var(--bad)' : undefined}
              c={destroys ? 'var(--page)' : undefined}
              disabled={isBusy}
              onClick={confirm}
            >
              {action}
            </Button>
          )}
        </Group>
      </Stack>
    </Dialog>
  );
}
