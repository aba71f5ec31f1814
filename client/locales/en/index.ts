import { accounts } from './accounts.ts';
import { diffs } from './diffs.ts';
import { home } from './home.ts';
import { reviews } from './reviews.ts';
import { shell } from './shell.ts';

export const en = { ...shell, ...accounts, ...home, ...reviews, ...diffs };
