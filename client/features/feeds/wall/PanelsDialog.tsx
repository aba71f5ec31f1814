import { Checkbox, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { MAX_OVERDUE_HOURS, WALL_PANELS } from '../../../../models/contracts/constants.ts';
import type { WallLayout } from '../../../../models/contracts/feeds/wall.ts';
import { call } from '../../../api/call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Unloaded } from '../../../ui/States.tsx';

interface Props {
  wall: string;
  onClose(): void;
}

function LayoutForm({ wall, layout, onClose }: Props & { layout: WallLayout }): ReactNode {
  const form = useForm({
    initialValues: {
      shown: WALL_PANELS.filter((panel) => !layout.hidden.includes(panel)),
      overdueHours: String(layout.overdueHours),
    },
  });

  async function save({ shown, overdueHours }: typeof form.values): Promise<void> {
    const hidden = WALL_PANELS.filter((panel) => !shown.includes(panel));
    const body = { hidden, overdueHours: Number(overdueHours) };
    await call('PUT /walls/:wall/layout', { params: { wall }, body });
    onClose();
  }

  return (
    <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
      <Stack>
        <Checkbox.Group
          label={t('wall.layout.shown')}
          description={t('wall.layout.about')}
          {...form.getInputProps('shown')}
        >
          <Stack gap="xs" mt="xs">
            {WALL_PANELS.map((panel) => (
              <Checkbox key={panel} value={panel} label={t(`wall.panels.${panel}`)} />
            ))}
          </Stack>
        </Checkbox.Group>
        <TextInput
          type="number"
          label={t('wall.layout.overdueHours')}
          min={1}
          max={MAX_OVERDUE_HOURS}
          required
          {...form.getInputProps('overdueHours')}
        />
      </Stack>
    </Form>
  );
}

export function PanelsDialog({ wall, onClose }: Props): ReactNode {
  const room = useRoom('wall', wall);
  return (
    <Dialog title={t('wall.layout.title')} onClose={onClose}>
      {room.data ? (
        <LayoutForm wall={wall} layout={room.data.layout} onClose={onClose} />
      ) : (
        <Unloaded of={room} />
      )}
    </Dialog>
  );
}
