import type { Runtime } from '../../../../models/contracts/admin/info.ts';
import { ChosenSettings, type SettingsView } from '../../../../models/contracts/admin/settings.ts';
import { type Fact, factsOf } from '../../../../models/rules/facts.ts';
import { authorize } from '../../../access/policy.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { withoutSecrets } from '../../../core/redact.ts';
import type { ProviderSettings } from '../../../core/settings/provider-settings.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { splitSmtpUrl } from './smtp-url.ts';

const CHOOSABLE = Object.entries(ChosenSettings.shape).flatMap(([block, { shape }]) =>
  Object.keys(shape).map((name) => `${block}.${name}`),
);

const PROVIDER_SECRETS = ['client_secret', 'bind_password'];

export function presentSettings({ actor, app: { settings } }: Context): SettingsView {
  authorize(actor, 'site.manage');
  const { smtp_url, sender = '', subject_prefix, use_replyto, notify_self } = settings.mail;
  const { address, password } = splitSmtpUrl(smtp_url);
  const fixed = [...settings.given].filter(([key]) => CHOOSABLE.includes(key));
  return {
    reviews: ChosenSettings.shape.reviews.strip().parse(settings.reviews),
    mail: { smtp_url: address, sender, subject_prefix, use_replyto, notify_self },
    outbound: settings.outbound,
    trackers: settings.trackers,
    hasSmtpPassword: password !== '',
    fixed: Object.fromEntries(fixed.map(([key, { origin }]) => [key, origin])),
  };
}

function secretFact(field: string, secret: string | undefined): Fact {
  return { field, values: secret ? [digest(secret)] : [], isSecret: true };
}

function shownProvider(provider: ProviderSettings | undefined): object {
  if (!provider) return {};
  const shown = Object.entries(provider).filter(([key]) => !PROVIDER_SECRETS.includes(key));
  const groups = provider.groups.map(({ from, to }) => `${from} → ${to}`);
  return { ...Object.fromEntries(shown), groups };
}

/** Every setting, in a form that can be shown and stored. */
export function factsOfSettings(settings: Settings): Fact[] {
  const { given, reread, data, admin_password, mongo_url, oidc, ldap, ...open } = settings;
  const { address, password } = splitSmtpUrl(open.mail.smtp_url);
  const mail = { ...open.mail, smtp_url: address };
  return [
    ...factsOf({ ...open, mail, mongo_url: mongo_url && withoutSecrets(mongo_url) }),
    ...factsOf({ oidc: shownProvider(oidc), ldap: shownProvider(ldap) }),
    secretFact('mail.smtp_password', password),
    secretFact('oidc.client_secret', oidc?.client_secret),
    secretFact('ldap.bind_password', ldap?.bind_password),
  ];
}

export function listSettings({ app: { settings, configuration } }: Context): Runtime['settings'] {
  return factsOfSettings(settings)
    .filter(({ isSecret }) => !isSecret)
    .map(({ field: key, values }) => ({
      key,
      value: values.join(', '),
      origin: settings.given.get(key)?.origin ?? (configuration.isChosen(key) ? 'app' : null),
    }));
}
