import { z } from 'zod';
import { Flag, integerFrom } from '../../../models/contracts/primitives.ts';

const Text = z.string().trim().min(1);

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

const Issuer = z
  .url({ protocol: /^https?$/, error: 'Must be an https address.', abort: true })
  .refine(
    (url) => /^https:/i.test(url) || LOOPBACK.test(new URL(url).hostname),
    'Must be an https address, unless it is on this machine.',
  );

const GroupId = Text.normalize('NFC')
  .toLowerCase()
  .regex(
    /^(?!swarm-group-)[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,59}$/u,
    "Must be a group's id: up to 60 letters, digits, dots, dashes and underscores.",
  );

const Common = z.strictObject({
  name: Text.optional(),
  create_accounts: Flag.default(true),
  allowed_groups: z.array(Text).default([]),
  admin_groups: z.array(Text).default([]),
  groups: z.array(z.strictObject({ from: Text, to: GroupId })).default([]),
  session_hours: integerFrom(1)
    .pipe(z.number().max(24 * 365))
    .default(24),
  timeout_seconds: integerFrom(1).pipe(z.number().max(300)).default(10),
});
export type ProviderSettings = z.infer<typeof Common>;

export const DEFAULT_TOKEN_DAYS = 30;

const MailDomain = Text.toLowerCase().regex(/^[^\s@*,]+$/, 'Must be a domain such as example.com.');

export const OidcSettings = Common.extend({
  issuer: Issuer,
  client_id: Text,
  client_secret: Text.optional(),
  auth_method: z.enum(['client_secret_basic', 'client_secret_post']).optional(),
  scopes: z.array(Text).default(['profile', 'email']),
  username_claim: Text.default('preferred_username'),
  groups_claim: Text.default('groups'),
  allowed_domains: z.array(MailDomain).default([]),
  token_days: integerFrom(1).pipe(z.number().max(36_500)).default(DEFAULT_TOKEN_DAYS),
});
export type OidcSettings = z.infer<typeof OidcSettings>;

export const LdapSettings = Common.extend({
  url: z.url({ protocol: /^ldaps?$/, error: 'Must start with ldap:// or ldaps://.' }),
  start_tls: Flag.default(true),
  ca_file: Text.optional(),
  bind_dn: Text.optional(),
  bind_password: z.string().min(1).optional(),
  user_base: Text,
  user_filter: Text.includes('{username}', 'Must hold {username}.').default('(uid={username})'),
  id_attribute: Text.default('entryUUID'),
  username_attribute: Text.default('uid'),
  name_attribute: Text.default('cn'),
  email_attribute: Text.default('mail'),
  group_base: Text.optional(),
  group_filter: Text.regex(/\{(dn|username)\}/, 'Must hold {dn} or {username}.').default(
    '(|(member={dn})(uniqueMember={dn})(memberUid={username}))',
  ),
}).refine(({ bind_dn, bind_password }) => !bind_dn === !bind_password, {
  path: ['bind_password'],
  error: 'Give both ldap.bind_dn and ldap.bind_password, or neither.',
});
export type LdapSettings = z.infer<typeof LdapSettings>;
