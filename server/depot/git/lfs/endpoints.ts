// Over SSH, a host only says where its Git LFS server is, and hands out a token for it.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Unavailable } from '../../../core/errors.ts';
import { sshCommand } from '../environment.ts';
import { type Connection, signInEnvironment } from '../remote.ts';
import { Action, LfsClient, type Operation } from './client.ts';

interface SshAddress {
  user: string;
  host: string;
  port: string;
  path: string;
}

const AS_URL = /^(?:git\+)?ssh(?:\+git)?:\/\/([^/@]+@)?(\[[^\]]+\]|[^/:]+)(?::(\d*))?(\/.*)$/;
const AS_SCP = /^([^/@:]+@)?(\[[^\]]+\]|[^/:]+):(?!\/\/)()(.*)$/;

/** Reads `ssh://git@host:22/path` and `git@host:path`. */
function parseSshAddress(url: string): SshAddress | null {
  const [, user = '', host, port = '', path = ''] = AS_URL.exec(url) ?? AS_SCP.exec(url) ?? [];
  return host ? { user, host, port, path } : null;
}

/** Git has cloned from this address, and it refuses a host that looks like an option. */
async function askForEndpoint(
  { user, host, port, path }: SshAddress,
  { remote, idleTimeoutSeconds, signal }: Connection,
  operation: Operation,
): Promise<Action> {
  const signIn = signInEnvironment(remote);
  const command = `git-lfs-authenticate '${path.replaceAll("'", "'\\''")}' ${operation}`;
  const args = [...(port ? ['-p', port] : []), user + host.replace(/^\[|\]$/g, ''), command];
  try {
    const { stdout } = await promisify(execFile)(
      'sh',
      ['-c', `${signIn.GIT_SSH_COMMAND ?? sshCommand()} "$@"`, 'ssh', ...args],
      { signal, timeout: idleTimeoutSeconds * 1000, env: { ...process.env, ...signIn } },
    );
    return Action.parse(JSON.parse(stdout));
  } catch {
    signal?.throwIfAborted();
    throw new Unavailable(
      `Waggle cannot ${operation === 'upload' ? 'send large files to' : 'get large files from'} ${remote.url}: it does not answer git-lfs-authenticate. Use its HTTPS address, or import it from a path after "git lfs fetch --all".`,
    );
  }
}

/** A client for the LFS server of a remote. Null for a remote on this machine. */
export async function lfsClientFor(
  connection: Connection,
  allowed: readonly string[],
  operation: Operation,
): Promise<LfsClient | null> {
  const { remote } = connection;
  if (/^(https?|git):/i.test(remote.url)) {
    const url = remote.url.replace(/^git:/i, 'https:');
    return new LfsClient({ ...connection, remote: { ...remote, url } }, allowed);
  }
  const ssh = parseSshAddress(remote.url);
  if (!ssh) return null;
  const endpoint = await askForEndpoint(ssh, connection, operation);
  // Only the remote's own host is exempt from the allow-list.
  const { origin, hostname } = new URL(endpoint.href);
  const url = hostname === ssh.host ? origin : `https://${ssh.host}`;
  return new LfsClient({ ...connection, remote: { url, signIn: null } }, allowed, endpoint);
}
