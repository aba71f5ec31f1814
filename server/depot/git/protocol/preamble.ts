// What a push says before its pack, and the report that refuses it without Git.
import { BadRequest } from '../../../core/errors.ts';
import type { Push } from '../../depot.ts';
import type { ByteReader } from '../byte-reader.ts';
import { lineOf, packet, readSection, section } from './pkt-line.ts';
import { parseCommand, reportOn } from './proc-receive.ts';
import { MAX_BUFFERED } from './request-body.ts';

const COMMAND = /^([\da-f]{40,64} [\da-f]{40,64} [^\0]+)(?:\0(.*))?$/s;
const SHALLOW = /^shallow [\da-f]{40,64}$/;

const REPORT_BAND = '\u0001';

const MALFORMED = "This is not a push in Git's protocol.";

export interface Preamble extends Push {
  bytes: Buffer;
  updates: ReturnType<typeof parseCommand>[];
  /** What its updates point at. A push that only deletes has none, and no pack. */
  tips: string[];
  capabilities: string[];
}

async function readLines(reader: ByteReader): Promise<Buffer[]> {
  const lines = await readSection(reader, MAX_BUFFERED);
  if (!lines) throw new BadRequest(MALFORMED);
  return lines;
}

export async function readPreamble(reader: ByteReader): Promise<Preamble> {
  const lines = await readLines(reader);
  const commands = lines
    .map(lineOf)
    .filter((line) => !SHALLOW.test(line))
    .map((line) => {
      const [, command, capabilities = ''] = COMMAND.exec(line) ?? [];
      if (!command) throw new BadRequest(MALFORMED);
      const update = parseCommand(Buffer.from(command, 'latin1'));
      return { update, capabilities: capabilities.split(' ') };
    });
  const updates = commands.map(({ update }) => update);
  const capabilities = commands.flatMap((command) => command.capabilities);
  const options = capabilities.includes('push-options') ? [await readLines(reader)] : [];
  const sections = [lines, ...options].map((all) =>
    section(Buffer.concat(all.map((one) => packet(one, '\n')))),
  );
  return {
    bytes: Buffer.concat(sections),
    updates,
    options: options.flat().map(String),
    atomic: capabilities.includes('atomic'),
    tips: updates.flatMap(({ to }) => to ?? []),
    capabilities,
  };
}

/** Takes one reason for all of the updates, or one for each. */
export function refusalOf(
  { updates, capabilities }: Preamble,
  reasons: string | readonly string[],
): Buffer {
  const verdicts = updates.flatMap(({ ref }, index) =>
    reportOn(ref, { refusal: typeof reasons === 'string' ? reasons : (reasons[index] ?? '') }),
  );
  const report = [packet('unpack ok\n'), ...verdicts, section()];
  if (!capabilities.includes('side-band-64k')) return Buffer.concat(report);
  return section(Buffer.concat(report.map((part) => packet(REPORT_BAND, part))));
}
