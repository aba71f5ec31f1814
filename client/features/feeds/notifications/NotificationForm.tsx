import { Checkbox } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type {
  Grid,
  NotificationSettings,
  NotifiedRole,
} from '../../../../models/contracts/feeds/notifications.ts';
import { NOTIFICATION_KINDS } from '../../../../models/rules/feeds/notifications.ts';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useCall } from '../../../api/use-call.ts';
import { Form } from '../../../ui/Form.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { UndoButtons } from '../../../ui/UndoButtons.tsx';
import classes from './notifications.module.css';

const ROLES: NotifiedRole[] = [
  'is_author',
  'is_reviewer',
  'is_member',
  'is_moderator',
  'is_commenter',
  'is_self',
];
const CHECKBOX = { type: 'checkbox' } as const;

interface Values {
  choices: Grid<boolean>;
  mail: boolean;
  digest: boolean;
}

function gridOf({ choices }: NotificationSettings, side: 'enabled' | 'byDefault'): Grid<boolean> {
  const rows = Object.entries(choices).map(([kind, row]) => {
    const cells = Object.entries(row).map(([role, checkbox]) => [role, checkbox[side]]);
    return [kind, Object.fromEntries(cells)];
  });
  return Object.fromEntries(rows);
}

function Choices({
  form,
  saved: { choices },
}: {
  form: UseFormReturnType<Values>;
  saved: NotificationSettings;
}): ReactNode {
  const kinds = NOTIFICATION_KINDS.filter((kind) => choices[kind]);
  const roles = ROLES.filter((role) => kinds.some((kind) => choices[kind]?.[role]));
  return (
    <table className={classes.grid}>
      <thead>
        <tr>
          <th>{t('notifications.when')}</th>
          {roles.map((role) => (
            <th key={role}>
              <span>{t(`notifications.roles.${role}`)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {kinds.map((kind) => (
          <tr key={kind}>
            <th scope="row">{t(`notifications.kinds.${kind}`)}</th>
            {roles.map((role) => (
              <td
                key={role}
                title={choices[kind]?.[role]?.forced ? t('notifications.forced') : undefined}
              >
                {choices[kind]?.[role] && (
                  <Checkbox
                    aria-label={t('notifications.cell', {
                      kind: t(`notifications.kinds.${kind}`),
                      role: t(`notifications.roles.${role}`),
                    })}
                    disabled={choices[kind][role].forced}
                    {...form.getInputProps(`choices.${kind}.${role}`, CHECKBOX)}
                  />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  of: 'users' | 'groups';
  id: string;
}

function SettingsForm({ of, id, saved }: Props & { saved: NotificationSettings }): ReactNode {
  const { mail, digest, canEdit, hasMailServer } = saved;
  const form = useForm<Values>({
    initialValues: { choices: gridOf(saved, 'enabled'), mail, digest },
  });
  const defaults = { choices: gridOf(saved, 'byDefault'), mail: true, digest: false };

  async function save(body: Values): Promise<void> {
    await call(`PATCH /${of}/:id/notifications`, { params: { id }, body });
    form.resetDirty(body);
    reportSuccess(t('settings.saved'));
  }

  return (
    <Form
      form={form}
      action={t('common.save')}
      onSubmit={save}
      secondary
      readOnly={!canEdit}
      extra={<UndoButtons form={form} defaults={defaults} />}
    >
      <Choices form={form} saved={saved} />
      {of === 'users' && (
        <>
          <Checkbox
            label={t('notifications.mail')}
            description={!hasMailServer && t('notifications.noMailServer')}
            {...form.getInputProps('mail', CHECKBOX)}
          />
          <Checkbox label={t('notifications.digest')} {...form.getInputProps('digest', CHECKBOX)} />
        </>
      )}
    </Form>
  );
}

export function NotificationForm({ of, id }: Props): ReactNode {
  const loaded = useCall(`GET /${of}/:id/notifications`, { params: { id } });
  if (!loaded.data) return <Unloaded of={loaded} />;
  return <SettingsForm key={id} of={of} id={id} saved={loaded.data.notifications} />;
}
