import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { Page, Section } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { DesktopSwitch } from '../../feeds/notifications/DesktopSwitch.tsx';
import { NotificationForm } from '../../feeds/notifications/NotificationForm.tsx';
import { PreferencesForm } from './PreferencesForm.tsx';

/** A user changes their own settings. An administrator can read anyone's. */
export function SettingsPage(): ReactNode {
  const { id = '' } = useParams();
  const isOwn = useUser()?.id === id;
  const loaded = useCall('GET /users/:id/preferences', { params: { id } });
  if (!loaded.data) return <Unloaded of={loaded} />;
  return (
    <Page title={isOwn ? t('settings.title') : t('settings.titleOf', { id })}>
      <Section
        title={t('settings.display')}
        about={isOwn ? t('settings.aboutDisplay') : t('settings.readOnly', { id })}
      >
        <PreferencesForm key={id} saved={loaded.data.preferences} readOnly={!isOwn} />
      </Section>
      <Section title={t('notifications.title')} about={t('notifications.about')}>
        <NotificationForm of="users" id={id} />
      </Section>
      {isOwn && (
        <Section title={t('notifications.desktop')} about={t('notifications.aboutDesktop')}>
          <DesktopSwitch />
        </Section>
      )}
    </Page>
  );
}
