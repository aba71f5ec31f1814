import { Command } from 'commander';
import { Refusal } from '../core/errors.ts';
import { packageVersion } from '../core/package.ts';

const program = new Command('waggle')
  .description('Self-hosted code review for Git, where everything is live.')
  .version(packageVersion);

// Only the commands that are needed are loaded, which saves time and memory.
const asked = process.argv[2];
const commands =
  asked === 'serve' ? [] : (await import('./developer/index.ts')).developerCommands();
if (!commands.some((command) => command.name() === asked)) {
  commands.unshift(...(await import('./server-commands.ts')).serverCommands());
}
for (const command of commands) program.addCommand(command);
if (!commands.some((command) => command.name() === asked)) {
  (await import('@bomb.sh/tab/commander')).default(program, {
    completionCommandName: 'completion',
  });
}

try {
  await program.parseAsync();
} catch (error) {
  // A refusal needs only its message. Any other error is a bug, so its stack is printed.
  console.error(error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
}
