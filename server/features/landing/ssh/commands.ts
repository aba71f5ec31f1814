// What an SSH client may ask for. Its command is only ever compared, never run.
import { unescape as percentDecoded } from 'node:querystring';
import type { Readable, Writable } from 'node:stream';
import { signedIn } from '../../../access/policy.ts';
import { type App, type Context, contextFor } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import type { WireSession } from '../../../depot/depot.ts';
import type { WriteLimit } from '../../../http/write-limit.ts';
import { actorForKey } from '../../people/index.ts';
import {
  guardFor,
  issueLfsTicket,
  openDepot,
  openDepotForWriting,
} from '../../repositories/index.ts';
import { judgeOf } from '../pushes/index.ts';

const GIT_COMMAND = /^git[ -](upload-pack|receive-pack) (.+)$/;
const LFS_COMMAND = /^git-lfs-authenticate (.+?) (download|upload)(?: [\da-f]{64})?$/;

export interface SshRequest {
  app: App;
  limitWrites: WriteLimit;
  /** Of the key that the client has proved. */
  fingerprint: string;
  protocol: string;
  input: Readable;
  output: Writable;
  hangUp: AbortSignal;
}

/** Reads `'/app.git'`, and `git/app.git` as HTTP's address has it. */
function depotIn(quoted: string): string {
  const path = quoted.replace(/^(['"])(.*)\1$/, '$2').replace(/^\/?(git\/)?/, '');
  const name = path.replace(/(\.git)?\/?$/, '');
  // Git decodes the path of an ssh:// address, and git-lfs may not.
  return percentDecoded(name).normalize('NFC');
}

async function contextOf({ app, fingerprint }: SshRequest): Promise<Context> {
  return contextFor(app, await actorForKey(app, fingerprint));
}

async function serveGit(request: SshRequest, service: string, name: string): Promise<void> {
  const { app, protocol, input, output, hangUp } = request;
  const isPush = service === 'receive-pack';
  const open = isPush ? openDepotForWriting : openDepot;
  const ctx = await contextOf(request);
  const opened = await open(ctx, name);
  const { transport } = opened.depot;
  const session: WireSession = {
    input,
    output,
    protocol,
    async guardNow(): ReturnType<WireSession['guardNow']> {
      const current = await contextOf(request);
      return guardFor(current, (await open(current, name)).info.name);
    },
  };
  const user = signedIn(ctx.actor);
  if (!isPush) {
    const claim = { user, destination: opened.info.name };
    return app.turns.downloads.run(claim, () => transport.fetchSession(session), hangUp);
  }
  await request.limitWrites(user);
  return transport.pushSession(session, {
    ...judgeOf({ ctx, ...opened }),
    // The client may have connected long before it sends its push.
    decide: async (push) => judgeOf({ ctx: await contextOf(request), ...opened }).decide(push),
  });
}

/** `command` is null if the client asks for a shell. */
export async function answerCommand(request: SshRequest, command: string | null): Promise<void> {
  const [, service, path] = GIT_COMMAND.exec(command ?? '') ?? [];
  if (service && path) return serveGit(request, service, depotIn(path));

  const ctx = await contextOf(request);
  const [, lfsPath, operation] = LFS_COMMAND.exec(command ?? '') ?? [];
  if (!lfsPath) {
    throw new BadRequest(
      `You are signed in as ${ctx.actor.id}. Only Git is served here, and no shell.`,
    );
  }
  const asked = {
    depot: depotIn(lfsPath),
    fingerprint: request.fingerprint,
    writes: operation === 'upload',
  };
  request.output.write(JSON.stringify(await issueLfsTicket(ctx, asked)));
}
