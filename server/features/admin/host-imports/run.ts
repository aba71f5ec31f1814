import type { HostKind } from '../../../../models/contracts/repositories/depots.ts';
import type { Remote } from '../../../../models/rules/repositories/depots.ts';
import type { Context } from '../../../core/context.ts';
import { gitea } from './hosts/gitea.ts';
import { gitHub } from './hosts/github.ts';
import type { Host } from './hosts/host.ts';
import type { Connection } from './hosts/host-api.ts';

/** What each step of an import works with. */
export interface Run {
  ctx: Context;
  depot: string;
  kind: HostKind;
  host: Host;
  remote: Remote;
  /** Accounts that an administrator has named, by the names at the host in lower case. */
  accounts: ReadonlyMap<string, string>;
  stopping: AbortSignal;
}

export function hostFor(kind: HostKind, connection: Connection): Host {
  return (kind === 'github' ? gitHub : gitea)(connection);
}

/** Both hosts take a token as the password of any name. */
export function remoteFor({ url, token }: Pick<Connection, 'url' | 'token'>): Remote {
  return {
    url: `${url}.git`,
    signIn: token ? { username: 'x-access-token', password: token } : null,
  };
}
