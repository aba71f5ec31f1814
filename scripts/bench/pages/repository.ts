import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { data, fastImport } from '../../harness/fast-import.ts';

const SOURCE = process.env.WAGGLE_BENCH_REPO ?? 'https://github.com/expressjs/express.git';
const BASE = 'a3714473';
const IDENTITY = ['-c', 'user.name=author', '-c', 'user.email=author@example.com'];

/** Ends every changed line, so that a stopwatch can tell one on screen. */
export const CHANGED = '// changed';
export const REMARK = 'Remark';

interface Remark {
  path: string;
  line: number;
  body: string;
}

/** A branch with one commit on top of `main`, and what reviewers say about it. */
export interface Change {
  branch: string;
  paths: string[];
  remarks: Remark[];
}

export type File = [path: string, text: string];

export interface Shape {
  files: number;
  /** In each file. */
  lines: number;
  remarks: number;
}

export const SHAPES = {
  small: { files: 3, lines: 6, remarks: 0 },
  medium: { files: 25, lines: 20, remarks: 50 },
  chatty: { files: 25, lines: 20, remarks: 500 },
} satisfies Record<string, Shape>;

export const LARGE = { files: 3000, lines: 34 };

/** Express, and changes to it that both servers are given. */
export class Repository {
  readonly #folder: string;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  static async cloneInto(folder: string): Promise<Repository> {
    const repository = new Repository(folder);
    await repository.git('clone', '--no-checkout', '--no-tags', SOURCE, '.');
    await repository.git('checkout', '-B', 'main', BASE);
    return repository;
  }

  /** Gives what Git printed, on either stream. */
  async git(...args: string[]): Promise<string> {
    const options = { cwd: this.#folder, maxBuffer: Infinity };
    const { stdout, stderr } = await promisify(execFile)('git', [...IDENTITY, ...args], options);
    return stdout + stderr;
  }

  /** Edits runs of five lines in long files. No two branches give a file the same content. */
  async edit(branch: string, shape: Shape): Promise<Change> {
    await this.git('checkout', '-b', branch, 'main');
    const numbers = Array.from(
      { length: shape.lines },
      (_, nth) => 2 + nth + 15 * Math.floor(nth / 5),
    );
    const paths = [];
    for (const path of (await this.git('ls-files', '*.js')).trim().split('\n')) {
      const lines = (await readFile(join(this.#folder, path), 'utf8')).split('\n');
      if (lines.length < 100 || paths.length === shape.files) continue;
      for (const number of numbers) lines[number - 1] += ` ${CHANGED} in ${branch}`;
      await writeFile(join(this.#folder, path), lines.join('\n'));
      paths.push(path);
    }
    await this.git('commit', '--all', '--message', branch);

    const perFile = shape.remarks / shape.files;
    const remarked = numbers.filter((_, nth) => perFile > 0 && nth % (shape.lines / perFile) === 0);
    const remarks = paths.flatMap((path) =>
      remarked.map((line) => ({ path, line, body: `${REMARK}: is \`line ${line}\` **needed**?` })),
    );
    return { branch, paths, remarks };
  }

  async add(branch: string, shape: Omit<Shape, 'remarks'>): Promise<Change> {
    await this.git('checkout', '-b', branch, 'main');
    const paths = [];
    for (let nth = 1000; nth < 1000 + shape.files; nth += 1) {
      const path = `parts/group${Math.floor(nth / 100)}/part${nth}.js`;
      const lines = Array.from(
        { length: shape.lines },
        (_, at) => `export const value${at} = scale(${at}, 'part${nth}'); ${CHANGED}\n`,
      );
      await mkdir(dirname(join(this.#folder, path)), { recursive: true });
      await writeFile(join(this.#folder, path), lines.join(''));
      paths.push(path);
    }
    await this.git('add', '--all');
    await this.git('commit', '--message', branch);
    return { branch, paths, remarks: [] };
  }

  /** Commits these files without writing them out, which suits very many and very large ones. */
  async write(branch: string, files: Iterable<File>, message = ''): Promise<Change> {
    const paths: string[] = [];
    function* commit(): Generator<string> {
      yield `commit refs/heads/${branch}\ncommitter author <author@example.com> now\n`;
      yield `${data(`${branch}\n\n${message}`)}from refs/heads/main\n`;
      for (const [path, text] of files) {
        paths.push(path);
        yield `M 100644 inline ${path}\n${data(text)}`;
      }
    }
    await fastImport(this.#folder, commit(), '--date-format=now');
    return { branch, paths, remarks: [] };
  }

  /** Changes every second line of the files that a branch added. */
  async revise(added: string, branch: string): Promise<Change> {
    await this.git('checkout', '-b', branch, added);
    const paths = (await this.git('ls-files', 'parts')).trim().split('\n');
    for (const path of paths) {
      const file = join(this.#folder, path);
      const text = await readFile(file, 'utf8');
      await writeFile(file, text.replace(/scale(?=\(\d*[02468],)/g, 'rescale'));
    }
    await this.git('commit', '--all', '--message', branch);
    return { branch, paths, remarks: [] };
  }
}
