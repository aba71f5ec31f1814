import { Button, Input, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Header } from '../../models/contracts/outbound.ts';
import { newRequestKey } from '../api/call.ts';
import classes from './header-fields.module.css';
import { IconButton } from './IconButton.tsx';

export interface HeaderValues extends Header {
  key: string;
}

export function HeaderFields<Values extends { headers: HeaderValues[] }>({
  form,
}: {
  form: UseFormReturnType<Values>;
}): ReactNode {
  const { headers } = form.values;
  const change = (changed: HeaderValues[]): void =>
    form.setValues({ ...form.values, headers: changed });
  return (
    <>
      <Input.Label labelElement="div">{t('definitions.headers')}</Input.Label>
      {headers.length === 0 && <p>{t('definitions.noHeaders')}</p>}
      {headers.map(({ key, name, value }, index) => (
        <div key={key} className={classes.header}>
          <TextInput
            aria-label={t('definitions.headerName')}
            placeholder={t('definitions.headerName')}
            required={value.trim() !== ''}
            {...form.getInputProps(`headers.${index}.name`)}
          />
          <TextInput
            aria-label={t('definitions.headerValue')}
            placeholder={t('definitions.headerValue')}
            required={name.trim() !== ''}
            {...form.getInputProps(`headers.${index}.value`)}
          />
          <IconButton
            label={t('definitions.removeHeader')}
            onClick={() => change(headers.filter((other) => other.key !== key))}
          >
            <X />
          </IconButton>
        </div>
      ))}
      <Button
        variant="default"
        className={classes.add}
        leftSection={<Plus />}
        disabled={headers.some(({ name, value }) => name.trim() === '' || value.trim() === '')}
        onClick={() => change([...headers, { key: newRequestKey(), name: '', value: '' }])}
      >
        {t('definitions.addHeader')}
      </Button>
    </>
  );
}
