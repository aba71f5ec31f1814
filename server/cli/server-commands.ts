import type { Command } from 'commander';
import { demoCommand } from './demo/command.ts';
import { importCommand } from './import.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

export function serverCommands(): Command[] {
  return [serveCommand(), demoCommand(), importCommand(), userCommand()];
}
