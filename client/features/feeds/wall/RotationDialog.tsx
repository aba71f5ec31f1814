import { MultiSelect, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { WALL_ROTATION } from '../../../../models/contracts/constants.ts';
import { pageOfRotation, type Rotation } from '../../../../models/rules/feeds/wall.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { useChoices } from './use-choices.ts';

export function RotationDialog({
  rotation,
  onClose,
}: {
  rotation: Rotation;
  onClose(): void;
}): ReactNode {
  const { everything, sections } = useChoices();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { ...rotation, seconds: String(rotation.seconds) } });

  async function start({ walls, seconds }: typeof form.values): Promise<void> {
    await navigate(pageOfRotation({ walls, seconds: Number(seconds) }));
    onClose();
  }

  return (
    <Dialog title={t('wall.rotation.title')} onClose={onClose}>
      <Form form={form} action={t('wall.rotation.start')} onSubmit={start} onCancel={onClose}>
        <Stack>
          <MultiSelect
            label={t('wall.rotation.walls')}
            description={t('wall.rotation.about')}
            data={[everything, ...sections]}
            maxValues={WALL_ROTATION.walls}
            searchable
            hidePickedOptions
            {...form.getInputProps('walls')}
          />
          <TextInput
            type="number"
            label={t('wall.rotation.seconds')}
            min={WALL_ROTATION.shortest}
            max={WALL_ROTATION.longest}
            required
            {...form.getInputProps('seconds')}
          />
        </Stack>
      </Form>
    </Dialog>
  );
}
