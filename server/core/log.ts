import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { destination, type Logger, pino, stdSerializers } from 'pino';
import { hasCode } from './errors.ts';
import { withoutSecrets } from './redact.ts';
import type { Settings } from './settings/settings.ts';

const TAIL_BYTES = 1024 * 1024;
const ROTATE_BYTES = 10 * TAIL_BYTES;

/** The processes of a cluster all append to the one file. */
function filesIn(data: string): { current: string; older: string } {
  const current = join(data, 'logs', 'waggle.log');
  return { current, older: `${current}.1` };
}

/** Leaves out an error's other fields, where libraries put command arguments or whole documents. */
function describeError(error: Error): object {
  const { type, message, stack, code } = stdSerializers.err(error) ?? {};
  return message === undefined ? { message: String(error) } : { type, message, stack, code };
}

function redacted(line: string): string {
  const entry: unknown = JSON.parse(line, (_key, value: unknown) =>
    typeof value === 'string' ? withoutSecrets(value) : value,
  );
  return `${JSON.stringify(entry)}\n`;
}

function append(data: string, line: string): void {
  const { current, older } = filesIn(data);
  try {
    const size = statSync(current, { throwIfNoEntry: false })?.size;
    if (size === undefined) mkdirSync(dirname(current), { recursive: true });
    else if (size > ROTATE_BYTES) renameSync(current, older);
    appendFileSync(current, line, { mode: 0o600 });
  } catch {
    // A full disk must not fail the work that is logging. Standard error has the line.
  }
}

/** A log without secrets, on standard error and in the data folder. */
export function openLog({ data, log_level }: Settings): Logger {
  const standardError = destination(process.stderr.fd);
  function write(line: string): void {
    const safe = redacted(line);
    standardError.write(safe);
    append(data, safe);
  }
  return pino({ level: log_level, serializers: { err: describeError } }, { write });
}

export function sizeOfLog(data: string): number {
  return statSync(filesIn(data).current, { throwIfNoEntry: false })?.size ?? 0;
}

async function endOf(file: string, most: number): Promise<Buffer> {
  try {
    const handle = await open(file);
    try {
      const { size } = await handle.stat();
      const length = Math.min(size, most);
      return (await handle.read(Buffer.alloc(length), 0, length, size - length)).buffer;
    } finally {
      await handle.close();
    }
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return Buffer.alloc(0);
    throw error;
  }
}

/** The lines of the log's last megabyte, oldest first. The first line may be cut. */
export async function tailOfLog(data: string): Promise<string[]> {
  const { current, older } = filesIn(data);
  const newer = await endOf(current, TAIL_BYTES);
  const earlier = await endOf(older, TAIL_BYTES - newer.length);
  return Buffer.concat([earlier, newer]).toString().split('\n');
}
