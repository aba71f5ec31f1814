import { join } from 'node:path';
import { Unavailable } from '../../../core/errors.ts';
import type { CommitRange } from '../../depot.ts';
import { PushRejected, type SharedMove, type Upstream, UpstreamMoved } from '../../upstream.ts';
import { createRepository, formatOfId } from '../formats.ts';
import type { Git } from '../git.ts';
import type { LargeFileRelay } from '../lfs/relay.ts';
import { BRANCHES, listRefs, refOf, TAGS, targetOf } from '../refs.ts';
import { type Connection, explain, reasonIn, runRemote } from '../remote.ts';
import { inScratch } from '../writes.ts';

/** Each move takes two arguments, and a command line has a length limit. */
const MAX_MOVES = 1000;

/** A line of `push --porcelain` about a ref that stayed where it was. */
const REJECTED = /^!\t[^:]*:([^\t]+)\t\[(?:remote )?rejected\](?: \((.*)\))?$/gm;

/** The reason that Git gives for the other refs when one ref fails an atomic push. */
const FAILED_WITH_OTHERS = /^atomic (push|transaction) fail/;

/** Ref names that are skipped. One that is not UTF-8 cannot be passed back to Git. */
const UNUSABLE = /\uFFFD|^refs\/heads\/HEAD$/;

async function ask(
  git: Git,
  connection: Connection,
  purpose: 'fetch from' | 'push to',
  args: readonly string[],
  input?: string,
): Promise<string> {
  const { remote } = connection;
  const { ok, output, errors } = await runRemote(git, connection, args, input);
  if (ok) return output;
  const lead = `Waggle cannot ${purpose} ${remote.url}`;
  throw new Unavailable(explain(remote, lead, reasonIn(errors), errors));
}

async function listRemote(git: Git, connection: Connection): Promise<Map<string, string>> {
  const args = ['ls-remote', '--heads', '--tags', '--refs', '--', connection.remote.url];
  const lines = (await ask(git, connection, 'fetch from', args)).split('\n').filter(Boolean);
  return new Map(lines.map((line) => line.split('\t').reverse() as [string, string]));
}

/** A dry run asks for the push service, which is where hosts check who may write. */
export function checkRemote(git: Git, connection: Connection): Promise<void> {
  return inScratch(async (folder) => {
    const probe = await createRepository(git, join(folder, 'probe'));
    const [id = ''] = (await listRemote(probe, connection)).values();
    // Git pushes only between repositories that name their objects alike.
    const empty = await createRepository(git, join(folder, 'pusher'), formatOfId(id));
    const nothing = `:${BRANCHES}waggle-checks-the-right-to-push`;
    await ask(empty, connection, 'push to', [
      'push',
      '--dry-run',
      '--',
      connection.remote.url,
      nothing,
    ]);
  });
}

/** Keeps no refs of its own: the depot's branches and tags are all that it knows of the remote. */
export class GitUpstream implements Upstream {
  readonly url: string;
  readonly #git: Git;
  readonly #connection: Connection;
  readonly #relay: LargeFileRelay;

  constructor(git: Git, connection: Connection, relay: LargeFileRelay) {
    this.url = connection.remote.url;
    this.#git = git;
    this.#connection = connection;
    this.#relay = relay;
  }

  async differences(): Promise<SharedMove[]> {
    const theirs = await listRemote(this.#git, this.#connection);
    const ours = await listRefs(this.#git, [BRANCHES, TAGS]);
    return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((ref) => {
      const target = targetOf(ref);
      const [from = null, to = null] = [ours.get(ref), theirs.get(ref)];
      if (from === to || UNUSABLE.test(ref)) return [];
      if (target.kind !== 'branch' && target.kind !== 'tag') return [];
      return [{ pointer: { kind: target.kind, name: target.name }, from, to }];
    });
  }

  async download(moves: readonly Pick<SharedMove, 'to'>[]): Promise<void> {
    const ids = new Set(moves.flatMap(({ to }) => to ?? []));
    if (ids.size === 0) return;
    // `--keep` makes even a small download report progress, so that it does not seem to hang.
    const options = ['--progress', '--keep', '--no-tags', '--no-write-fetch-head', '--stdin'];
    const args = ['fetch', ...options, '--', this.url];
    await ask(this.#git, this.#connection, 'fetch from', args, `${[...ids].join('\n')}\n`);
  }

  async push(moves: readonly SharedMove[]): Promise<void> {
    if (moves.length > MAX_MOVES) {
      throw new PushRejected(`A mirror takes up to ${MAX_MOVES} branches and tags in one push.`);
    }
    // Rewrites were authorized earlier, so Git's lease is used only as a compare-and-swap.
    const leases = moves.map(
      ({ pointer, from }) => `--force-with-lease=${refOf(pointer)}:${from ?? ''}`,
    );
    const refspecs = moves.map(({ pointer, to }) => `${to ?? ''}:${refOf(pointer)}`);
    const options = ['--porcelain', '--progress', ...(moves.length > 1 ? ['--atomic'] : [])];
    const args = ['push', ...options, ...leases, '--', this.url, ...refspecs];
    const { ok, output, errors } = await runRemote(this.#git, this.#connection, args);
    if (!ok) throw this.#failureOfPush(output, errors);
  }

  #failureOfPush(output: string, errors: string): Error {
    const { remote } = this.#connection;
    if (errors.includes('does not support --atomic')) {
      return new PushRejected(`The upstream ${this.url} takes one branch or tag at a time.`);
    }
    const rejected = [...output.matchAll(REJECTED)];
    const [, ref, reason = 'it gave no reason'] =
      rejected.find(([, , why = '']) => !FAILED_WITH_OTHERS.test(why)) ?? rejected[0] ?? [];
    if (ref === undefined) {
      const lead = `Waggle cannot push to ${this.url}`;
      return new Unavailable(explain(remote, lead, reasonIn(errors), errors));
    }
    const name = ref.replace(/^refs\/\w+\//, '');
    if (reason === 'stale info') return new UpstreamMoved(this.url, name);
    const lead = `The upstream ${this.url} refused ${name}`;
    return new PushRejected(explain(remote, lead, reason.replace(/\.$/, ''), errors));
  }

  sendLargeFiles(range: CommitRange): Promise<void> {
    return this.#relay.send(range);
  }

  getLargeFiles(range: CommitRange): Promise<void> {
    return this.#relay.get(range);
  }
}
