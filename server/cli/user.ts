import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { NewUser, PasswordChange, UserEdit } from '../../models/contracts/people/users.ts';
import { newPassword } from '../access/secrets.ts';
import { parse } from '../core/parse.ts';
import type { SettingFlags } from '../core/settings/load-settings.ts';
import {
  changePassword,
  createUser,
  editUser,
  listUsers,
  removeSecondFactor,
  setDisabled,
} from '../features/people/index.ts';
import { asSystem, onExisting, withStorageFlags } from './shared.ts';

const LOCAL = { address: 'local', session: null };

interface PasswordFlags extends SettingFlags {
  passwordStdin?: boolean;
}

interface AddFlags extends PasswordFlags {
  email: string;
  name?: string;
  role?: string;
}

/** A password is never taken from an argument, which every user of the machine could read. */
async function choosePassword(flags: PasswordFlags): Promise<{ password: string; note: string }> {
  if (flags.passwordStdin) {
    return { password: (await text(process.stdin)).replace(/\r?\n$/, ''), note: '' };
  }
  const password = newPassword();
  return { password, note: ` The password is: ${password}` };
}

async function add(id: string, flags: AddFlags): Promise<void> {
  const { password, note } = await choosePassword(flags);
  const { name: FullName, email: Email, role } = flags;
  const input = parse(NewUser, { User: id, FullName, Email, Password: password, role });
  await asSystem(flags, async (ctx) => {
    const user = await createUser(ctx, input);
    console.log(`Added ${user.id} with the role ${user.role}.${note}`);
  });
}

function list(flags: SettingFlags): Promise<void> {
  return onExisting(flags, async (ctx) => {
    for (const { id, role, fullName, emails } of await listUsers(ctx)) {
      console.log([id, role, fullName, emails.join(',')].join('\t'));
    }
  });
}

async function setPassword(id: string, flags: PasswordFlags): Promise<void> {
  const { password, note } = await choosePassword(flags);
  const input = parse(PasswordChange, { password });
  await onExisting(flags, async (ctx) => {
    await changePassword(ctx, id, input, LOCAL);
    console.log(`Changed the password of ${id}.${note}`);
  });
}

function setRole(id: string, role: string, flags: SettingFlags): Promise<void> {
  const edit = parse(UserEdit, { role });
  return onExisting(flags, async (ctx) => {
    const user = await editUser(ctx, id, edit);
    console.log(`${user.id} now has the role ${user.role}.`);
  });
}

function switchAccount(id: string, disabled: boolean, flags: SettingFlags): Promise<void> {
  return onExisting(flags, async (ctx) => {
    const user = await setDisabled(ctx, id, disabled);
    console.log(`${user.id} is ${disabled ? 'disabled' : 'enabled'}.`);
  });
}

function resetSecondFactor(id: string, flags: SettingFlags): Promise<void> {
  return onExisting(flags, async (ctx) => {
    await removeSecondFactor(ctx, id, {}, LOCAL);
    console.log(`${id} no longer has a second factor.`);
  });
}

export function userCommand(): Command {
  const user = new Command('user').description('Manage accounts');
  const subcommand = (usage: string, description: string): Command =>
    withStorageFlags(user.command(usage).description(description));
  const fromStdin = ['--password-stdin', 'read the password instead of generating one'] as const;

  subcommand('add <id>', 'Create an account')
    .requiredOption('--email <address>', 'the address in their commits')
    .option('--name <name>', 'their full name')
    .option('--role <role>', 'user, admin or super (default: user)')
    .option(...fromStdin)
    .action(add);
  subcommand('list', 'List accounts: id, role, name and addresses').action(list);
  subcommand('password <id>', 'Set a new password')
    .option(...fromStdin)
    .action(setPassword);
  subcommand('role <id> <role>', 'Set a role: user, admin or super').action(setRole);
  subcommand('disable <id>', 'End its sign-ins, tokens and sockets, and allow no more').action(
    (id, flags) => switchAccount(id, true, flags),
  );
  subcommand('enable <id>', 'Let a disabled account sign in again').action((id, flags) =>
    switchAccount(id, false, flags),
  );
  subcommand('reset-second-factor <id>', 'Turn off a second factor').action(resetSecondFactor);
  return user;
}
