import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { NewHostImport } from '../../models/contracts/admin/host-imports.ts';
import { NewDepot } from '../../models/contracts/repositories/depots.ts';
import { depotNameFor } from '../../models/rules/repositories/depot-path.ts';
import type { Context } from '../core/context.ts';
import { BadRequest } from '../core/errors.ts';
import { Lifetime } from '../core/lifetime.ts';
import { parse } from '../core/parse.ts';
import type { SettingFlags } from '../core/settings/load-settings.ts';
import { reportOn, startImport } from '../features/admin/index.ts';
import {
  checkLargeFiles,
  createDepot,
  loadDepot,
  removeFailedDepot,
} from '../features/repositories/index.ts';
import { asSystem, withStorageFlags } from './shared.ts';

const PROGRESS_MS = 1000;

async function importRepository(ctx: Context, given: string, name?: string): Promise<void> {
  // The path is made absolute, since a server with another working folder may run the task.
  const source = existsSync(given) ? resolve(given) : given;
  const input = parse(NewDepot, { source, name: name ?? depotNameFor(source) });
  const { task } = await createDepot(ctx, input);
  if (!task) throw new BadRequest('Give a path or URL to import from.');

  const watching = new Lifetime();
  watching.repeat(PROGRESS_MS, async () => {
    const progress = (await loadDepot(ctx, input.name).catch(() => null))?.progress;
    if (progress) console.error(`Importing… ${progress.percent}%`);
  });
  await ctx.app.queue.finish(task).finally(() => watching.end());

  const { error } = await loadDepot(ctx, input.name);
  if (error !== null) {
    await removeFailedDepot(ctx, input.name);
    throw new BadRequest(error);
  }
  const count = await ctx.db.changes.count({ depot: input.name, status: 'submitted' });
  console.log(`Imported ${count} changes into the depot ${input.name}.`);
  const missing = await checkLargeFiles(ctx, input.name);
  if (missing) console.error(missing);
}

interface ImportFlags extends SettingFlags {
  name?: string;
  from?: string;
  account?: string[];
}

/** Runs the import's tasks here, or waits for the server that has taken them. */
async function followImport({ app, db }: Context, depot: string): Promise<void> {
  for (;;) {
    const waiting = {
      type: { $in: ['depot.import', 'host.import'] as const },
      'payload.depot': depot,
    };
    const task = await db.tasks.findOne(waiting, { sort: { type: 1 } });
    if (!task) return;
    if (task.due > new Date()) await sleep(Math.min(PROGRESS_MS, +task.due - Date.now()));
    else await app.queue.finish(task.id);
  }
}

async function importWithPulls(ctx: Context, url: string, flags: ImportFlags): Promise<void> {
  const accounts = Object.fromEntries((flags.account ?? []).map((pair) => pair.split('=')));
  const given = { url, kind: flags.from, name: flags.name ?? depotNameFor(url), accounts };
  const input = parse(NewHostImport, { ...given, token: process.env.WAGGLE_IMPORT_TOKEN });
  await startImport(ctx, input);

  const watching = new Lifetime();
  let told = '';
  watching.repeat(PROGRESS_MS, async () => {
    const { done, resumes } = await reportOn(ctx, input.name);
    const pause = resumes
      ? ` The host's rate limit ends at ${new Date(resumes * 1000).toLocaleTimeString()}.`
      : '';
    const line = `Importing… ${done} pull requests so far.${pause}`;
    if (line !== told) console.error(line);
    told = line;
  });
  await followImport(ctx, input.name).finally(() => watching.end());

  const { reviews, comments, omissions, problem } = await reportOn(ctx, input.name);
  for (const { pull, text } of omissions) console.log(pull ? `#${pull}: ${text}` : text);
  console.log(
    `The depot ${input.name} has ${reviews} imported reviews, with ${comments} comments.`,
  );
  if (problem) throw new BadRequest(`${problem} Run this again to go on.`);
}

export function importCommand(): Command {
  return withStorageFlags(new Command('import'))
    .description('Import a Git repository as a new depot')
    .argument('<source>', 'a path or URL')
    .option('--name <name>', "the depot's name (default: the repository's)")
    .addOption(
      new Option(
        '--from <host>',
        'also its pull requests, with the token in WAGGLE_IMPORT_TOKEN',
      ).choices(['github', 'gitea']),
    )
    .option('--account <login=user...>', 'for someone at the host who has an account here')
    .action((source: string, flags: ImportFlags) =>
      asSystem(flags, (ctx) =>
        flags.from
          ? importWithPulls(ctx, source, flags)
          : importRepository(ctx, source, flags.name),
      ),
    );
}
