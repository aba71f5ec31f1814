import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { rememberUser } from '../../../api/people.ts';
import { Confirm } from '../../../ui/Confirm.tsx';

/** Disables an account, or enables one that is disabled. */
export function DisableDialog({ user, onClose }: { user: UserView; onClose(): void }): ReactNode {
  const { id, disabled } = user;
  const act = disabled ? 'enable' : 'disable';

  async function confirm(): Promise<void> {
    const { users } = await call(`POST /users/:id/${act}`, { params: { id } });
    users.forEach(rememberUser);
  }

  return (
    <Confirm
      title={t(`disabling.${act}Title`, { id })}
      action={t(`disabling.${act}`)}
      destroys={!disabled}
      onConfirm={confirm}
      onClose={onClose}
    >
      {t(disabled ? 'disabling.aboutEnable' : 'disabling.aboutDisable')}
    </Confirm>
  );
}
