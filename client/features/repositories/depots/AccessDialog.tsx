import { Checkbox, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Fragment, type ReactNode, useState } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';

const LISTS = ['readers', 'writers'] as const;

export function AccessDialog({ depot, onClose }: { depot: DepotView; onClose(): void }): ReactNode {
  const { name, readers, writers, requireLogin } = depot;
  const [previous] = useState({ readers, writers });
  const form = useForm({
    initialValues: {
      requireLogin,
      limits: { readers: readers !== null, writers: writers !== null },
      readers: readers ?? [],
      writers: writers ?? [],
    },
  });

  async function save({ limits, ...chosen }: typeof form.values): Promise<void> {
    const body = {
      readers: limits.readers ? chosen.readers : null,
      writers: limits.writers ? chosen.writers : null,
      requireLogin: chosen.requireLogin,
      previous,
    };
    await call('PUT /depots/:name/access', { params: { name }, body });
    onClose();
  }

  return (
    <Dialog title={t('access.title', { name })} wide onClose={onClose}>
      <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
        <Checkbox
          label={t('access.requireLogin')}
          description={t('access.aboutRequireLogin')}
          {...form.getInputProps('requireLogin', { type: 'checkbox' })}
        />
        {LISTS.map((list) => (
          <Fragment key={list}>
            <Checkbox
              label={t(`access.${list}.limit`)}
              description={t(`access.${list}.about`)}
              {...form.getInputProps(`limits.${list}`, { type: 'checkbox' })}
            />
            {form.values.limits[list] && (
              <PrincipalPicker label={t(`access.${list}.label`)} {...form.getInputProps(list)} />
            )}
          </Fragment>
        ))}
        <Text size="sm" c="dimmed">
          {t('access.aboutAdmins')}
        </Text>
      </Form>
    </Dialog>
  );
}
