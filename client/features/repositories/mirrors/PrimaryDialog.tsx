import { Checkbox, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';

export function PrimaryDialog({
  mirror,
  onClose,
}: {
  mirror: MirrorView;
  onClose(): void;
}): ReactNode {
  const { depot: name, url, problem } = mirror;
  const form = useForm({ initialValues: { force: false } });

  return (
    <Dialog title={t('mirrors.primary.title', { name })} onClose={onClose}>
      <Form
        form={form}
        action={t('mirrors.primary.action')}
        onSubmit={(query) =>
          call('DELETE /depots/:name/mirror', { params: { name }, query }).then(onClose)
        }
        onCancel={onClose}
      >
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          {t('mirrors.primary.about', { url: url ?? '' })}
        </Text>
        {problem && (
          <Checkbox
            label={t('mirrors.primary.force')}
            description={t('mirrors.primary.aboutForce')}
            {...form.getInputProps('force', { type: 'checkbox' })}
          />
        )}
      </Form>
    </Dialog>
  );
}
