import { cpSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { runProgram } from '../core/launch.ts';
import { scratchFolder } from './scratch.ts';

export type Files = Record<string, string | Buffer | null>;

/** Numbered lines, as a file's text. */
export function numbered(count: number, word = 'line') {
  return Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('');
}

/** A developer's clone, worked with the real `git`. */
export class WorkTree {
  readonly folder = scratchFolder();
  user: string;

  constructor(user: string) {
    this.user = user;
  }

  static async init(user = 'founder', branch = 'main') {
    const tree = new WorkTree(user);
    await tree.git('init', `--initial-branch=${branch}`);
    return tree;
  }

  /** A copy of this clone, which takes no Git process to make. */
  copyFor(user: string) {
    const tree = new WorkTree(user);
    cpSync(this.folder, tree.folder, { recursive: true });
    return tree;
  }

  static async clone(remote: string, user: string) {
    const tree = new WorkTree(user);
    await tree.git('clone', remote, '.');
    return tree;
  }

  /** Makes `remote` the origin of `main`, which is at `head` there. Git would take five processes. */
  async track(remote: string, head: string) {
    const config = join(this.folder, '.git/config');
    const [core] = (await readFile(config, 'utf8')).split('[remote');
    const origin = `[remote "origin"]\nurl = ${remote}\nfetch = +refs/heads/*:refs/remotes/origin/*`;
    const branch = '[branch "main"]\nremote = origin\nmerge = refs/heads/main';
    await this.#write({
      '.git/config': `${core}${origin}\n${branch}\n`,
      '.git/refs/remotes/origin/HEAD': 'ref: refs/remotes/origin/main\n',
      '.git/refs/remotes/origin/main': `${head}\n`,
    });
  }

  async #write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.folder, path);
      await mkdir(dirname(file), { recursive: true });
      await (content === null ? rm(file) : writeFile(file, content));
    }
  }

  /** Runs git, and tells how it went instead of throwing. */
  async attempt(...args: string[]): Promise<{ ok: boolean; stdout: string; stderr: string }> {
    const [name, email] = [`${this.user} in Git`, `${this.user}@example.com`];
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      // Sample hooks and housekeeping cost time in each of a thousand clones.
      GIT_TEMPLATE_DIR: '',
      GIT_CONFIG_PARAMETERS: "'maintenance.auto=false'",
      GIT_TERMINAL_PROMPT: '0',
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    };
    const ran = await runProgram({ command: 'git', args, cwd: this.folder, env });
    return { ok: ran.code === 0, stdout: ran.output.toString().trim(), stderr: ran.errors };
  }

  async git(...args: string[]) {
    const { ok, stdout, stderr } = await this.attempt(...args);
    if (!ok) throw new Error(`git ${args.join(' ')}: ${stderr}`);
    return stdout;
  }

  /** Writes files, or deletes those given as null, and commits. Returns the commit's id. */
  async commit(message: string, files: Files = {}, ...options: string[]) {
    await this.#write(files);
    await this.git('add', '--all');
    const commit = ['commit', '--allow-empty', '-m', message, ...options];
    return /([\da-f]{40,64})\]/.exec(await this.git('-c', 'core.abbrev=no', ...commit))[1];
  }

  amend(message: string, files: Files = {}) {
    return this.commit(message, files, '--amend');
  }

  /** Pushes HEAD, and reads the review and change that the remote names. */
  async push(ref: string, ...options: string[]) {
    const { ok, stderr } = await this.attempt('push', ...options, 'origin', `HEAD:${ref}`);
    const idIn = (page: string) => Number(new RegExp(`http\\S+/${page}/(\\d+)`).exec(stderr)?.[1]);
    return { ok, stderr, review: idIn('reviews'), change: idIn('changes') };
  }

  /** Commits and pushes for review. Returns the review's id. */
  async propose(message: string, files: Files, ...options: string[]) {
    await this.commit(message, files, ...options);
    const { ok, stderr, review } = await this.push('refs/for/main');
    if (!ok) throw new Error(stderr);
    return review;
  }

  async remoteHead(ref = 'refs/heads/main') {
    return (await this.git('ls-remote', 'origin', ref)).split('\t')[0];
  }
}
