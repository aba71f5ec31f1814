import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from '../../api/failure.ts';
import { reportSuccess } from '../../api/notices.ts';
import { useUser } from '../../api/session.ts';
import { useCall } from '../../api/use-call.ts';
import { Page, Section } from '../../ui/Page.tsx';
import { FailureState, Unloaded } from '../../ui/States.tsx';
import { AvatarForm } from '../users/AvatarForm.tsx';
import { AwayForm } from '../users/AwayForm.tsx';
import { PasswordForm } from '../users/PasswordForm.tsx';
import { ProfileForm } from '../users/ProfileForm.tsx';
import { Tokens } from './Tokens.tsx';

export function AccountPage(): ReactNode {
  const me = useUser();
  const loaded = useCall('GET /users/:id', me && { params: { id: me.id } });
  const user = loaded.data?.users[0];
  if (!me) return <FailureState failure={new Failure(401, t('account.needsLogin'))} />;
  if (!user) return <Unloaded of={loaded} />;

  return (
    <Page title={t('account.title')}>
      <Section title={t('account.profile')} about={t('account.aboutProfile', { id: user.id })}>
        <ProfileForm user={user} onSaved={() => reportSuccess(t('account.profileSaved'))} />
      </Section>
      <Section title={t('profile.picture')} about={t('profile.aboutPicture')}>
        <AvatarForm id={user.id} />
      </Section>
      <Section title={t('profile.availability')} about={t('profile.aboutAvailability')}>
        <AwayForm user={user} onSaved={() => reportSuccess(t('account.profileSaved'))} />
      </Section>
      <Section title={t('fields.password')} about={t('account.aboutPassword')}>
        <PasswordForm id={user.id} />
      </Section>
      <Section title={t('tokens.title')} about={t('tokens.about')}>
        <Tokens />
      </Section>
    </Page>
  );
}
