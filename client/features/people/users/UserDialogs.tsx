import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Role, UserView } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Invitations } from '../invitations/Invitations.tsx';
import { LoginMethods } from '../sign-on/LoginMethods.tsx';
import { AccountFields, BLANK_ACCOUNT } from './AccountFields.tsx';
import { AwayForm } from './AwayForm.tsx';
import { DisableDialog } from './DisableDialog.tsx';
import { HandoverForm } from './HandoverForm.tsx';
import { PasswordForm } from './PasswordForm.tsx';
import { ProfileForm, RoleSelect } from './ProfileForm.tsx';

export type UserTask =
  | { kind: 'add' }
  | { kind: 'invite' }
  | { kind: 'edit' | 'password' | 'signOn' | 'away' | 'handover' | 'disable'; user: UserView };

function NewUserForm({ onClose }: { onClose(): void }): ReactNode {
  const form = useForm({ initialValues: BLANK_ACCOUNT });
  const [role, setRole] = useState<Role>('user');
  const isSuper = useUser()?.isSuper;
  return (
    <Form
      form={form}
      action={t('users.add')}
      onSubmit={(account) => call('POST /users', { body: { ...account, role } }).then(onClose)}
      onCancel={onClose}
    >
      <AccountFields form={form} />
      {isSuper && <RoleSelect value={role} onChange={setRole} />}
    </Form>
  );
}

export function UserDialog({ task, onClose }: { task: UserTask; onClose(): void }): ReactNode {
  const isSuper = useUser()?.isSuper;
  if (task.kind === 'add') {
    return (
      <Dialog title={t('users.add')} onClose={onClose}>
        <NewUserForm onClose={onClose} />
      </Dialog>
    );
  }
  if (task.kind === 'invite') {
    return (
      <Dialog title={t('invitations.title')} onClose={onClose}>
        <Invitations />
      </Dialog>
    );
  }
  const { kind, user } = task;
  if (kind === 'disable') return <DisableDialog user={user} onClose={onClose} />;
  return (
    <Dialog title={t(`users.dialogs.${kind}`, { id: user.id })} onClose={onClose}>
      {kind === 'edit' && (
        <ProfileForm user={user} withRole={isSuper} onSaved={onClose} onCancel={onClose} />
      )}
      {kind === 'password' && <PasswordForm id={user.id} onClose={onClose} />}
      {kind === 'signOn' && <LoginMethods id={user.id} />}
      {kind === 'away' && <AwayForm user={user} onSaved={onClose} onCancel={onClose} />}
      {kind === 'handover' && <HandoverForm id={user.id} onClose={onClose} />}
    </Dialog>
  );
}
