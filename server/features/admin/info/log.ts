import { levels } from 'pino';
import { z } from 'zod';
import type { LogEntry } from '../../../../models/contracts/admin/info.ts';
import { authorize } from '../../../access/policy.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { tailOfLog } from '../../../core/log.ts';

const Line = z.looseObject({
  time: z.number(),
  level: z.number(),
  hostname: z.string(),
  pid: z.number(),
  msg: z.string().default(''),
  err: z.object({ message: z.string(), stack: z.string().optional() }).optional(),
});

/** Null for a line that the size limit or a crash has truncated. */
function parseLine(line: string): z.infer<typeof Line> | null {
  try {
    return Line.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

function present(id: string, line: z.infer<typeof Line>): LogEntry {
  const { time, level, hostname, pid, msg, err, ...rest } = line;
  const facts = Object.entries(rest).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return {
    id,
    time: Math.floor(time / 1000),
    level: levels.labels[level] ?? String(level),
    message: err ? `${msg}: ${err.message}` : msg,
    source: `${hostname}:${pid}`,
    details: [...facts, err?.stack ?? ''].join('\n').trim(),
  };
}

export async function readLog({ actor, app }: Context): Promise<LogEntry[]> {
  authorize(actor, 'site.manage');
  // Identical lines from the same millisecond become one entry.
  const lines = new Set(await tailOfLog(app.settings.data));
  return [...lines].reverse().flatMap((text) => {
    const line = parseLine(text);
    return line ? present(digest(text), line) : [];
  });
}
