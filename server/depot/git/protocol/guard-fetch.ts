// Git serves any object that it has, so a request is checked before Git reads it. Hidden and
// missing objects take the same code path, so a client cannot tell them apart.
import type { Readable } from 'node:stream';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import type { Guard } from '../../reachability.ts';
import { BRANCHES } from '../refs.ts';
import { lineOf, type Packet, splitPackets } from './pkt-line.ts';
import { bodyOf, MAX_BUFFERED } from './request-body.ts';

const ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;
const NAMES_OBJECT = /^(want|oid|have|shallow) ([\da-f]*)/i;
const FULL_NAME = /^refs\/(heads|tags)\//;

export async function readRequest(input: Readable): Promise<Packet[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bodyOf(input)) {
    size += chunk.length;
    if (size > MAX_BUFFERED.bytes) {
      throw new TooLarge(
        `The limit for a fetch's request is ${describeLimit(MAX_BUFFERED.bytes)}.`,
      );
    }
    chunks.push(chunk);
  }
  const packets = splitPackets(Buffer.concat(chunks), MAX_BUFFERED.packets);
  if (!packets) throw new BadRequest("This is not a request in Git's protocol.");
  return packets;
}

function objectIn(line: string): { id: string; isWanted: boolean } | null {
  const [, word, id = ''] = NAMES_OBJECT.exec(line) ?? [];
  return word ? { id: id.toLowerCase(), isWanted: word === 'want' || word === 'oid' } : null;
}

/** `--shallow-exclude` takes any ref, hidden or not. One that may be hidden is read as a branch. */
async function guardExclusion(name: string, guard: Guard): Promise<string> {
  if (FULL_NAME.test(name) || !/(^|\/)(reviews|waggle)\//i.test(name)) return name;
  const [, review, version = ''] = /^(?:refs\/)?reviews\/(\d+)\/(\d+)$/.exec(name) ?? [];
  const isVisible = review && !(await guard.hiddenVersions())(Number(review), version);
  return isVisible ? name : BRANCHES + name;
}

/** A sparse filter names its patterns by any expression for a blob, which may lead to hidden work. */
async function guardFilter(filter: string, guard: Guard): Promise<string | null> {
  const [, name, path = ''] = /^sparse:oid=([^:]*)(:.*)?$/s.exec(filter) ?? [];
  // Each level of a combined filter percent-escapes its parts once more.
  if (name === undefined) return /^combine:.*(sparse|%)/s.test(filter) ? null : filter;
  if (ID.test(name)) return (await guard.unseen([name])).size === 0 ? filter : null;
  if (name === 'HEAD') return filter;
  // Git also reads `<anything>-g<digits>` as the start of a commit's id.
  if (!/^[\w./-]+$/.test(name) || /-g[\da-f]+$/i.test(name)) return null;
  return `sparse:oid=${FULL_NAME.test(name) ? '' : BRANCHES}${name}${path}`;
}

/** The sanitized request to pass to Git, or the error to answer with. */
export async function guardFetch(
  packets: readonly Packet[],
  guard: Guard,
): Promise<Packet[] | { error: string }> {
  const lines = packets.map(lineOf);
  if (lines.filter((line) => line.startsWith('filter ')).length > 1) {
    return { error: 'Give at most one filter.' };
  }
  const isVersion2 = lines.some((line) => line.startsWith('command='));
  const objects = lines.map(objectIn);
  const ids = objects.flatMap((object) => (object && ID.test(object.id) ? [object.id] : []));
  const unseen = await guard.unseen(ids);

  const guarded: Packet[] = [];
  const send = (line: string): number => guarded.push(Buffer.from(`${line}\n`, 'latin1'));
  for (const [index, original] of packets.entries()) {
    const [line = '', object] = [lines[index], objects[index]];
    const argument = line.slice(line.indexOf(' ') + 1);
    if (object && (!ID.test(object.id) || unseen.has(object.id))) {
      if (object.isWanted) {
        guard.beforeDenial();
        return { error: `upload-pack: not our ref ${object.id.slice(0, 64)}` };
      }
      // Git ignores a `have` that it lacks. But in protocol 2, having none would end the
      // negotiation.
      if (isVersion2 && line.startsWith('have ')) send(`have ${'f'.repeat(object.id.length)}`);
    } else if (line.startsWith('deepen-not ')) {
      send(`deepen-not ${await guardExclusion(argument, guard)}`);
    } else if (line.startsWith('filter ')) {
      const filter = await guardFilter(argument, guard);
      if (!filter)
        return { error: 'Give a sparse filter by itself, as sparse:oid=<branch>:<path>.' };
      send(`filter ${filter}`);
    } else guarded.push(original);
  }
  return guarded;
}
