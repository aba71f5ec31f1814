import type { SettingsEdit } from '../../../../models/contracts/admin/settings.ts';
import { invalidField } from '../../../core/errors.ts';

const FIELD = 'mail.smtp_url';

/** The query is dropped, since it can hold a password too. `password` stays percent-encoded. */
export function splitSmtpUrl(text: string | undefined): { address: string; password: string } {
  if (!text) return { address: '', password: '' };
  const url = new URL(text);
  const { password } = url;
  return { address: Object.assign(url, { password: '', search: '' }).href, password };
}

function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol)) {
    throw invalidField(FIELD, 'Must look like smtp://user@host:587 or smtps://user@host.');
  }
  // Among the mail library's options are some that run a program on the server.
  if (url.search) throw invalidField(FIELD, 'Options after a ? can be set only in waggle.json.');
  return url;
}

/** The whole address after an edit, or empty for none. */
export function editedSmtpUrl(stored: string | undefined, edit: SettingsEdit['mail']): string {
  const current = splitSmtpUrl(stored);
  const address = edit?.smtp_url ?? current.address;
  if (address === '') return '';

  const url = parseAddress(address);
  if (edit?.smtp_password !== undefined) url.password = encodeURIComponent(edit.smtp_password);
  else if (url.href === current.address) url.password = current.password;
  else if (current.password && url.username && !url.password) {
    // Otherwise someone who may not read the password could have it sent to their own server.
    throw invalidField('mail.smtp_password', 'Give the password again for the new address.');
  }
  if (url.password && !url.username) {
    throw invalidField(FIELD, 'A password needs a user, as in smtp://user@host:587.');
  }
  return url.href;
}
