import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback that keeps its mail. `refuse` can give a reply code for an address. */
export async function startMailbox(options = {}) {
  const mailbox = {
    url: '',
    mails: [],
    refuse: (_address) => undefined,
    /** What a test account has got, optionally only with this in its subject. */
    of: (user, subject = '') =>
      mailbox.mails.filter(
        (mail) => mail.recipients.includes(`${user}@example.com`) && mail.subject.includes(subject),
      ),
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const responseCode = mailbox.refuse(address);
      done(responseCode && Object.assign(new Error('Not now'), { responseCode }));
    },
    ...options,
    async onData(stream, { envelope, secure }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mailbox.mails.push({ ...(await simpleParser(stream)), recipients, secure });
      done();
    },
  });
  // A sender that is stopped halfway resets the connection, which is no error here.
  server.on('error', () => {});
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  mailbox.url = `smtp://127.0.0.1:${server.server.address().port}`;
  return mailbox;
}
