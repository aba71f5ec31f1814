// Over SSH, a host only says where its Git LFS server is, and hands out a token for it.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Unavailable } from '../../../core/errors.ts';
import { sshCommand } from '../environment.ts';
import type { Connection } from '../remote.ts';
import { Action } from './client.ts';

export interface SshAddress {
  user: string;
  host: string;
  port: string;
  path: string;
}

const AS_URL = /^(?:git\+)?ssh(?:\+git)?:\/\/([^/@]+@)?(\[[^\]]+\]|[^/:]+)(?::(\d*))?(\/.*)$/;
const AS_SCP = /^([^/@:]+@)?(\[[^\]]+\]|[^/:]+):(?!\/\/)()(.*)$/;

/** Reads `ssh://git@host:22/path` and `git@host:path`. */
export function parseSshAddress(url: string): SshAddress | null {
  const [, user = '', host, port = '', path = ''] = AS_URL.exec(url) ?? AS_SCP.exec(url) ?? [];
  return host ? { user, host, port, path } : null;
}

/** Git has cloned from this address, and it refuses a host that looks like an option. */
export async function askForEndpoint(
  { user, host, port, path }: SshAddress,
  { remote, idleTimeoutSeconds, signal }: Connection,
): Promise<Action> {
  const command = `git-lfs-authenticate '${path.replaceAll("'", "'\\''")}' download`;
  const args = [...(port ? ['-p', port] : []), user + host.replace(/^\[|\]$/g, ''), command];
  try {
    const { stdout } = await promisify(execFile)(
      'sh',
      ['-c', `${sshCommand()} "$@"`, 'ssh', ...args],
      { signal, timeout: idleTimeoutSeconds * 1000 },
    );
    return Action.parse(JSON.parse(stdout));
  } catch {
    signal?.throwIfAborted();
    throw new Unavailable(
      `Waggle cannot get large files from ${remote.url}: it does not answer git-lfs-authenticate. Import it over HTTPS, or from a path after "git lfs fetch --all".`,
    );
  }
}
