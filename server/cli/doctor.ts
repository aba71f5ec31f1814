import { Command } from 'commander';
import type { Context } from '../core/context.ts';
import type { SettingFlags } from '../core/settings/load-settings.ts';
import { examine } from '../features/admin/index.ts';
import { onExisting, withStorageFlags } from './shared.ts';

async function report(ctx: Context): Promise<void> {
  for await (const { subject, problems } of examine(ctx)) {
    console.log(`${problems.length === 0 ? 'ok  ' : 'FAIL'}  ${subject}`);
    for (const problem of problems) console.log(problem.replace(/^/gm, '      '));
    if (problems.length > 0) process.exitCode = 1;
  }
}

export function doctorCommand(): Command {
  return withStorageFlags(new Command('doctor'))
    .description('Check the installation, and that Git and MongoDB agree')
    .action((flags: SettingFlags) => onExisting(flags, report));
}
