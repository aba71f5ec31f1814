import { Command } from 'commander';
import { EXIT, Failure } from './failure.ts';
import { type OutputFlags, withoutControlCharacters } from './output.ts';

export interface ServerFlags extends OutputFlags {
  server?: string;
}

const EXIT_CODES = `
Exit codes: 0 done, ${EXIT.refused} refused, ${EXIT.usage} bad usage, ${EXIT.notLoggedIn} not logged in, ${EXIT.unreachable} server unreachable.`;

function report(failure: Failure, { json }: OutputFlags): void {
  if (json) console.log(JSON.stringify({ error: failure.kind, message: failure.message }));
  else console.error(withoutControlCharacters(failure.message));
  process.exitCode = EXIT[failure.kind];
}

/** A command that talks to a server, with the flags and exit codes that all of them share. */
export function developerCommand<Args extends unknown[]>(
  name: string,
  description: string,
  run: (...args: Args) => Promise<void>,
): Command {
  const command = new Command(name)
    .description(description)
    .option('--json', 'print JSON, one value on each line')
    .addHelpText('after', EXIT_CODES)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));
  return command.action(async (...args: unknown[]) => {
    try {
      await run(...(args as Args));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      report(error, command.opts());
    }
  });
}

export const SERVER_OPTION = ['--server <url>', 'which server, if you use several'] as const;
