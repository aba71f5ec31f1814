import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { t } from 'i18next';
import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react';
import { asFailure } from '../api/failure.ts';
import { useValidity } from './hooks/use-validity.ts';
import { Problem } from './States.tsx';
import { UnsavedGuard } from './UnsavedGuard.tsx';
import classes from './ui.module.css';

const SPINNER_DELAY_MS = 500;
const FIRST_PROBLEM = '[role="alert"], .mantine-InputWrapper-error';

interface Props<Values> {
  form: UseFormReturnType<Values>;
  /** The label of the submit button. */
  action: string;
  onSubmit(values: Values): Promise<unknown>;
  onCancel?(): void;
  /** For a page of several forms, none of which is the main one. */
  secondary?: boolean;
  /** Shows the values, with every control disabled and no buttons. */
  readOnly?: boolean;
  /** For a form that is work to fill in: it asks before what was entered is dropped. */
  guarded?: boolean;
  /** More buttons, after the usual ones. */
  extra?: ReactNode;
  children: ReactNode;
}

/** The part of a path that the form has a field for. A bad `emails.1` belongs to `emails`. */
function fieldAt(path: string, values: unknown): string {
  const field: string[] = [];
  let value = values;
  for (const name of path.split('.')) {
    if (typeof value !== 'object' || value === null || !(name in value)) break;
    value = value[name as keyof typeof value];
    field.push(name);
  }
  return field.join('.').replace(/\.\d+$/, '');
}

/** The server checks the values. What it says of a field goes under it, and the rest on top. */
export function Form<Values extends object>(props: Props<Values>): ReactNode {
  const { form, action, onSubmit, onCancel, secondary, readOnly, guarded, extra, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const isComplete = useValidity(element);
  const [isBusy, setBusy] = useState(false);
  const [isSlow] = useDebouncedValue(isBusy, SPINNER_DELAY_MS);
  // Values also change when a form follows the server.
  const [isTouched, setTouched] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const values = form.getValues();
    setBusy(true);
    setProblem(null);
    try {
      await onSubmit(values);
      setTouched(false);
    } catch (error) {
      const { fields, message } = asFailure(error);
      const named = Object.entries(fields).map(
        ([path, text]) => [fieldAt(path, values), text] as const,
      );
      const shown = named.filter(([field]) => field !== '');
      form.setErrors(Object.fromEntries(shown));
      if (shown.length === 0) setProblem(message);
      // A long form's message can be far from its button.
      requestAnimationFrame(() =>
        element.current?.querySelector(FIRST_PROBLEM)?.scrollIntoView({ block: 'nearest' }),
      );
    } finally {
      setBusy(false);
    }
  }

  return (
    <form ref={element} onSubmit={submit} onChange={() => setTouched(true)}>
      {guarded && isTouched && !isBusy && form.isDirty() && <UnsavedGuard />}
      <Stack gap="md">
        {problem && <Problem>{problem}</Problem>}
        <fieldset className={classes.fieldset} disabled={readOnly}>
          {children}
        </fieldset>
        <Group
          gap="xs"
          className={onCancel && classes.closing}
          display={readOnly ? 'none' : undefined}
          justify={onCancel ? 'end' : 'start'}
        >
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
          {extra}
        </Group>
      </Stack>
    </form>
  );
}
