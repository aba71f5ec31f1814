import { Button } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';

interface Props<Values> {
  form: UseFormReturnType<Values>;
  defaults: Values;
}

/** Go back to what is saved, or to the defaults. Neither saves anything. */
export function UndoButtons<Values>({ form, defaults }: Props<Values>): ReactNode {
  return (
    <>
      <Button variant="default" disabled={!form.isDirty()} onClick={() => form.reset()}>
        {t('common.cancel')}
      </Button>
      <Button variant="subtle" color="gray" onClick={() => form.setValues(defaults)}>
        {t('settings.reset')}
      </Button>
    </>
  );
}
