import { Button, Menu, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Picker, useBranches } from '../../repositories/depots/Pickers.tsx';

const ACTS = ['revert', 'cherry-pick'] as const;
type Act = (typeof ACTS)[number];

interface Props {
  kind: 'changes' | 'reviews';
  original: { id: number; depot: string; branch: string };
}

function CopyForm(props: Props & { act: Act; onClose(): void }): ReactNode {
  const { kind, original, act, onClose } = props;
  const navigate = useNavigate();
  const branches = useBranches(original.depot);
  const form = useForm({ initialValues: { branch: act === 'revert' ? original.branch : '' } });

  async function start(body: typeof form.values): Promise<void> {
    const { reviews } = await call(`POST /${kind}/:id/${act}`, {
      params: { id: original.id },
      body,
    });
    for (const { id } of reviews) await navigate(`/reviews/${id}`);
  }

  return (
    <Form form={form} action={t('copies.start')} onSubmit={start} onCancel={onClose}>
      <Text size="sm">{t(`copies.${act}.about`)}</Text>
      <Picker
        label={t(`copies.${act}.branch`)}
        required
        size="sm"
        className={undefined}
        data={branches}
        {...form.getInputProps('branch')}
      />
    </Form>
  );
}

/** Starts a new review from something that is committed. */
export function CopyMenu(props: Props): ReactNode {
  const [act, setAct] = useState<Act | null>(null);
  if (!useUser()) return null;
  const close = (): void => setAct(null);
  return (
    <>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" h={26} px={8} rightSection={<ChevronDown />}>
            {t('copies.menu')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {ACTS.map((one) => (
            <Menu.Item key={one} onClick={() => setAct(one)}>
              {t(`copies.${one}.action`)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {act && (
        <Dialog title={t(`copies.${act}.action`)} onClose={close}>
          <CopyForm {...props} act={act} onClose={close} />
        </Dialog>
      )}
    </>
  );
}
