import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from '../../../api/failure.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { Page, Section } from '../../../ui/Page.tsx';
import { FailureState, Unloaded } from '../../../ui/States.tsx';
import { Identities, providersFor } from '../sign-on/Identities.tsx';
import { SecondFactor } from '../sign-on/SecondFactor.tsx';
import { useSignOn } from '../sign-on/use-sign-on.ts';
import { Tokens } from '../tokens/Tokens.tsx';
import { AvatarForm } from '../users/AvatarForm.tsx';
import { AwayForm } from '../users/AwayForm.tsx';
import { PasswordForm } from '../users/PasswordForm.tsx';
import { ProfileForm } from '../users/ProfileForm.tsx';
import { SshKeys } from './SshKeys.tsx';

export function AccountPage(): ReactNode {
  const me = useUser();
  const loaded = useCall('GET /users/:id', me && { params: { id: me.id } });
  const user = loaded.data?.users[0];
  const signOn = useSignOn(me?.id);
  const account = signOn.data;
  if (!me) return <FailureState failure={new Failure(401, t('account.needsLogin'))} />;
  if (!user) return <Unloaded of={loaded} />;
  if (!account) return <Unloaded of={signOn} />;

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
      {account.hasPassword && (
        <>
          <Section title={t('fields.password')} about={t('account.aboutPassword')}>
            <PasswordForm id={user.id} />
          </Section>
          <Section title={t('secondFactor.title')} about={t('secondFactor.about')}>
            <SecondFactor account={account} />
          </Section>
        </>
      )}
      {providersFor(account).length > 0 && (
        <Section title={t('identities.title')} about={t('identities.about')}>
          <Identities account={account} />
        </Section>
      )}
      <Section title={t('sshKeys.title')} about={t('sshKeys.about')}>
        <SshKeys />
      </Section>
      <Section title={t('tokens.title')} about={t('tokens.about')}>
        <Tokens />
      </Section>
    </Page>
  );
}
