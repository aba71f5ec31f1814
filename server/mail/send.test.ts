import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Outage } from '../core/errors.ts';
import { SettingsSchema } from '../core/settings/settings.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { makeCertificate } from '../testing/services/certificate.ts';
import { startMailbox } from '../testing/services/mailbox.ts';
import { deliver } from './send.ts';

const letter = { to: 'someone@example.com', subject: 'Hello', blocks: [] };

async function deliverTo(greet, stopping) {
  const server = createServer((socket) => greet(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const smtp_url = `smtp://user:hunter2@127.0.0.1:${server.address().port}`;
  const settings = SettingsSchema.parse({ mail: { smtp_url } });
  return deliver({ settings }, letter, stopping).catch((error) => error);
}

function talkForEver(socket) {
  const more = () =>
    socket.write(
      `220-${'blah '.repeat(100)}\r\n`.repeat(20),
      (error) => error || setImmediate(more),
    );
  more();
}

describe('a mail server', () => {
  it.each([
    ['hangs up', (socket) => socket.end()],
    ['answers garbage', (socket) => socket.end('\u0000\u0001 nonsense\r\n')],
    ['talks without end', talkForEver],
  ])('that %s is an outage, told without its password', async (_name, greet) => {
    const error = await deliverTo(greet);
    expect(error).toBeInstanceOf(Outage);
    expect(error.message).toMatch(/^The mail to someone@example.com was not accepted: ./);
    expect(error.message).not.toContain('hunter2');
  });

  it.each([
    ['STARTTLS', 'smtp', false],
    ['implicit TLS', 'smtps', true],
  ])(
    'is reached over %s, but only with a certificate that is trusted',
    async (_name, scheme, secure) => {
      const identity = makeCertificate(scratchFolder());
      const mailbox = await startMailbox({ ...identity, secure, disabledCommands: [] });
      onTestFinished(mailbox.close);
      const send = (query) => {
        const smtp_url = mailbox.url.replace('smtp', scheme) + query;
        return deliver({ settings: SettingsSchema.parse({ mail: { smtp_url } }) }, letter);
      };
      await expect(send('')).rejects.toThrow(/self.signed certificate/);
      await send(`?tls.ca=${encodeURIComponent(identity.cert)}`);
      expect(mailbox.mails).toMatchObject([{ recipients: [letter.to], secure: true }]);
    },
  );

  it('that says nothing does not hold up a stop', async () => {
    const stopping = new AbortController();
    expect(await deliverTo(() => stopping.abort(), stopping.signal)).toBeInstanceOf(Outage);
  });
});
