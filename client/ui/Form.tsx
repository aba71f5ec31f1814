import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { t } from 'i18next';
import { type ReactNode, type SyntheticEvent, useLayoutEffect, useRef, useState } from 'react';
import { asFailure } from '../api/failure.ts';
import { Problem } from './States.tsx';

const SPINNER_DELAY_MS = 500;

interface Props<Values> {
  form: UseFormReturnType<Values>;
  /** The label of the submit button. */
  action: string;
  onSubmit(values: Values): Promise<unknown>;
  onCancel?(): void;
  /** For a page of several forms, none of which is the main one. */
  secondary?: boolean;
  children: ReactNode;
}

/** The server checks the values. What it says of a field goes under it, and the rest on top. */
export function Form<Values extends object>(props: Props<Values>): ReactNode {
  const { form, action, onSubmit, onCancel, secondary, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const [isComplete, setComplete] = useState(true);
  const [isBusy, setBusy] = useState(false);
  const [isSlow] = useDebouncedValue(isBusy, SPINNER_DELAY_MS);
  const [problem, setProblem] = useState<string | null>(null);

  useLayoutEffect(() => setComplete(element.current?.matches(':valid') ?? true));

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const values = form.getValues();
    setBusy(true);
    setProblem(null);
    try {
      await onSubmit(values);
    } catch (error) {
      const { fields, message } = asFailure(error);
      // A bad item of a list, such as `emails.1`, belongs to the list's field.
      const named = Object.entries(fields).map(
        ([field, text]) => [field.split('.')[0] ?? '', text] as const,
      );
      const shown = named.filter(([field]) => field in values);
      form.setErrors(Object.fromEntries(shown));
      if (shown.length === 0) setProblem(message);
    } finally {
      setBusy(false);
    }
  }

  return (
    <form ref={element} onSubmit={submit}>
      <Stack gap="md">
        {problem && <Problem>{problem}</Problem>}
        {children}
        <Group gap="xs" justify={onCancel ? 'end' : 'start'}>
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              {t('common.cancel')}
            </Button>
          )}
          <Button
            type="submit"
            variant={secondary ? 'default' : 'filled'}
            loading={isBusy && isSlow}
            disabled={!isComplete}
          >
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
