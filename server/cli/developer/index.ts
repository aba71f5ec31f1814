import type { Command } from 'commander';
import { checkoutCommand } from './checkout.ts';
import { listCommand } from './list.ts';
import { loginCommand } from './login.ts';
import { reviewCommand } from './review.ts';
import { syncCommand } from './sync.ts';
import { watchCommand } from './watch.ts';

export function developerCommands(): Command[] {
  return [
    loginCommand(),
    reviewCommand(),
    listCommand(),
    checkoutCommand(),
    syncCommand(),
    watchCommand(),
  ];
}
