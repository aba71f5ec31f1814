import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useCall } from '../../../api/use-call.ts';
import { Section } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { AllowListForm } from '../settings/AllowListForm.tsx';
import { MailForm } from '../settings/MailForm.tsx';
import { PolicyForm } from '../settings/PolicyForm.tsx';
import { TestMailForm } from '../settings/TestMailForm.tsx';
import { TrackersForm } from '../settings/TrackersForm.tsx';
import classes from './info.module.css';

export function SettingsTab({ mark }: { mark: string }): ReactNode {
  const loaded = useCall('GET /settings', {}, mark);
  if (!loaded.data) return <Unloaded of={loaded} />;
  const { settings } = loaded.data;
  const props = { settings, onSaved: loaded.reload };
  return (
    <div className={classes.sections}>
      <Section title={t('policy.title')} about={t('policy.about')}>
        <PolicyForm {...props} />
      </Section>
      <Section title={t('mail.title')} about={t('mail.about')}>
        <MailForm {...props} />
      </Section>
      {settings.mail.smtp_url && (
        <Section title={t('mail.test')} about={t('mail.aboutTest')}>
          <TestMailForm />
        </Section>
      )}
      <Section title={t('trackers.title')} about={t('trackers.about')}>
        <TrackersForm {...props} />
      </Section>
      <Section title={t('outbound.title')} about={t('outbound.about')}>
        <AllowListForm {...props} />
      </Section>
    </div>
  );
}
