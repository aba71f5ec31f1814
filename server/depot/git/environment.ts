import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, Unavailable } from '../../core/errors.ts';
import { gitVersion, isBefore } from './formats.ts';
import { Git } from './git.ts';
import { PROC_RECEIVE_HOOK } from './protocol/proc-receive.ts';
import { HIDDEN_REFS } from './refs.ts';

/** `merge-tree --write-tree` came with 2.38. */
const OLDEST_GIT = { major: 2, minor: 38 };

/**
 * Git inherits the environment except its own variables. Those for helpers and the network are
 * kept.
 */
const INHERITED = /^(?!GIT_|WAGGLE_)|^GIT_(SSH|SSL_|EXEC_PATH$)/;

const BATCH_SSH = 'ssh -o BatchMode=yes';

/**
 * Git checks pushed objects, so that none can break a checkout. It ignores these harmless flaws.
 */
const HARMLESS_FLAWS = [
  'badDate',
  'badEmail',
  'badFilemode',
  'badName',
  'badTagName',
  'badTimezone',
  'missingEmail',
  'missingNameBeforeEmail',
  'missingSpaceBeforeDate',
  'missingSpaceBeforeEmail',
  'missingTaggerEntry',
  'zeroPaddedDate',
  'zeroPaddedFilemode',
];

/** One file configures every depot, so an upgrade need not edit each repository. */
function configuration(hooks: string, maxPushBytes: number): string {
  const quotedHooks = `"${hooks.replace(/["\\]/g, '\\$&')}"`;
  return `# Waggle writes this file at every start.
[core]
  fsync = all
  hooksPath = ${quotedHooks}
  attributesFile = /dev/null
  filesRefLockTimeout = 5000
  packedRefsTimeout = 5000
# Only the holder of a depot's lease packs it.
[gc]
  auto = 0
[maintenance]
  auto = false
[safe]
  directory = *
[protocol]
  allow = never
[protocol "file"]
  allow = always
[protocol "http"]
  allow = always
[protocol "https"]
  allow = always
[protocol "ssh"]
  allow = always
[protocol "git"]
  allow = always
[http]
  lowSpeedLimit = 1
  lowSpeedTime = 120
[receive]
  autoGC = false
  procReceiveRefs = refs
  advertisePushOptions = true
  maxInputSize = ${maxPushBytes}
  hideRefs = ${HIDDEN_REFS}
  fsckObjects = true
[receive "fsck"]
${HARMLESS_FLAWS.map((flaw) => `  ${flaw} = ignore`).join('\n')}
[uploadpack]
  hideRefs = ${HIDDEN_REFS}
  allowFilter = true
# Git's own check passes any tree or blob, so the server checks each id before Git reads it.
  allowAnySHA1InWant = true
`;
}

/** Other processes share the folder, and must never read half a file. */
async function replaceFile(file: string, content: string, mode: number): Promise<void> {
  const tempFile = `${file}.${randomUUID()}`;
  await writeFile(tempFile, content, { mode });
  await rename(tempFile, file);
}

export async function checkGit(): Promise<void> {
  // The hook inherits pipes, which Git for Windows does not pass on.
  if (process.platform === 'win32')
    throw new Unavailable('On Windows, run the Waggle server in WSL.');
  const needed = `Waggle needs Git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or later`;
  const version = await gitVersion(new Git(process.env)).catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error;
    throw new Unavailable(`${needed}, and there is no git on the PATH.`);
  });
  if (isBefore(version, OLDEST_GIT)) {
    throw new Unavailable(`${needed}, and this machine has ${version.major}.${version.minor}.`);
  }
}

/** The shell command by which Git reaches other machines. */
export function sshCommand(): string {
  const { GIT_SSH, GIT_SSH_COMMAND } = process.env;
  return GIT_SSH_COMMAND ?? (GIT_SSH ? '"$GIT_SSH"' : BATCH_SSH);
}

/** Writes Git's configuration and hook into a folder, and returns a `git` that uses them. */
export async function prepareGit(folder: string, maxPushBytes: number): Promise<Git> {
  const hooks = join(folder, 'hooks');
  const config = join(folder, 'config');
  await mkdir(hooks, { recursive: true });
  await replaceFile(join(hooks, 'proc-receive'), PROC_RECEIVE_HOOK, 0o755);
  await replaceFile(config, configuration(hooks, maxPushBytes), 0o644);

  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return new Git({
    GIT_SSH_COMMAND: process.env.GIT_SSH ? undefined : BATCH_SSH,
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: config,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    LC_ALL: 'C',
  });
}
