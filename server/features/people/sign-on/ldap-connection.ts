import { readFile } from 'node:fs/promises';
import { connect, isIP, type Socket } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ConnectionOptions } from 'node:tls';
import { Client, ResultCodeError } from 'ldapts';
import type { LdapSettings } from '../../../core/settings/provider-settings.ts';

/** After StartTLS, Node would check the certificate against `localhost` unless told the host. */
async function tlsOptionsFor(ldap: LdapSettings, dataFolder: string): Promise<ConnectionOptions> {
  const host = new URL(ldap.url).hostname.replace(/^\[|\]$/g, '');
  const ca = ldap.ca_file && (await readFile(resolve(dataFolder, ldap.ca_file)));
  return { host, servername: isIP(host) ? undefined : host, ca };
}

/** ldapts reconnects by itself, and would then send the password without StartTLS. */
function connectingOnce(): typeof connect {
  let isUsed = false;
  return ((port: number, host: string): Socket => {
    if (isUsed) throw new Error('it closed the connection');
    isUsed = true;
    return connect(port, host);
  }) as typeof connect;
}

async function startTls(client: Client, options: ConnectionOptions): Promise<void> {
  await client.startTLS(options).catch((error: unknown) => {
    if (!(error instanceof ResultCodeError)) throw error;
    throw new Error('it does not offer StartTLS, which ldap.start_tls asks for');
  });
}

/** Runs `work` on a connection of its own, within the time limit. */
export async function withConnection<Result>(
  ldap: LdapSettings,
  dataFolder: string,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const tls = await tlsOptionsFor(ldap, dataFolder);
  const isLdaps = new URL(ldap.url).protocol === 'ldaps:';
  const client = new Client({
    url: ldap.url,
    // With any TLS options, ldapts uses TLS from the first byte, whatever the address says.
    tlsOptions: isLdaps ? tls : undefined,
    createConnection: connectingOnce(),
  });

  async function run(): Promise<Result> {
    if (!isLdaps && ldap.start_tls) await startTls(client, tls);
    return work(client);
  }
  // One time limit for everything, since those of ldapts leave out the StartTLS handshake.
  async function timeOut(): Promise<never> {
    await setTimeout(ldap.timeout_seconds * 1000, undefined, { ref: false });
    throw new Error(`it did not answer in ${ldap.timeout_seconds} s`);
  }
  try {
    return await Promise.race([run(), timeOut()]);
  } finally {
    client.unbind().catch(() => undefined);
  }
}
