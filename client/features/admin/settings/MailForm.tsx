import { Checkbox, SimpleGrid, TextInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Form } from '../../../ui/Form.tsx';
import { Problem } from '../../../ui/States.tsx';
import { type SettingsProps, useSettingsForm } from './use-settings-form.ts';

export function MailForm(props: SettingsProps): ReactNode {
  const { mail, fixed, hasSmtpPassword } = props.settings;
  const { form, field, save } = useSettingsForm(
    'mail',
    (settings) => ({ ...settings.mail, smtp_password: '' }),
    props,
  );
  return (
    <Form form={form} action={t('common.save')} onSubmit={save} secondary>
      {mail.smtp_url === '' && <Problem>{t('mail.off')}</Problem>}
      <TextInput
        label={t('mail.server')}
        description={t('mail.aboutServer')}
        spellCheck={false}
        autoComplete="off"
        {...field('smtp_url')}
      />
      {!fixed['mail.smtp_url'] && (
        <TextInput
          type="password"
          label={t('mail.password')}
          description={hasSmtpPassword && t('mail.hasPassword')}
          autoComplete="new-password"
          {...field('smtp_password')}
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput type="email" label={t('mail.sender')} {...field('sender')} />
        <TextInput label={t('mail.prefix')} {...field('subject_prefix')} />
      </SimpleGrid>
      <Checkbox label={t('mail.replyTo')} {...field('use_replyto', 'checkbox')} />
      <Checkbox label={t('mail.notifySelf')} {...field('notify_self', 'checkbox')} />
    </Form>
  );
}
