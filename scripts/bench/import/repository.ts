import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { data, fastImport } from '../../harness/fast-import.ts';
import { SeededRandom } from '../../harness/random.ts';
import { sentence } from '../scale/words.ts';

const FOLDERS = 30;
const FILES_PER_FOLDER = 30;
const AUTHORS = 200;
const MERGE_EVERY = 20;
const TAG_EVERY = 1000;
const FIRST_TIME = 1_400_000_000;

/** Each commit rewrites one file. Every twentieth merges the one before it, made on the side. */
function* history(commits: number): Generator<string> {
  const random = new SeededRandom(2026);
  for (let mark = 1; mark <= commits; mark += 1) {
    const author = `person${random.below(AUTHORS)}`;
    const path = `folder${random.below(FOLDERS)}/file${random.below(FILES_PER_FOLDER)}.txt`;
    const lines = Array.from({ length: 10 }, () => sentence(random, 8));
    const merge = `from :${mark - 2}\nmerge :${mark - 1}\n`;
    yield [
      `commit refs/heads/main\nmark :${mark}\n`,
      `committer ${author} <${author}@example.com> ${FIRST_TIME + mark * 600} +0000\n`,
      data(`${sentence(random, 8)}\n\n${sentence(random, 25)}\n`),
      mark % MERGE_EVERY === 0 ? merge : '',
      `M 100644 inline ${path}\n${data(lines.join('\n'))}`,
      mark % TAG_EVERY === 0 ? `reset refs/tags/v${mark / TAG_EVERY}\nfrom :${mark}\n\n` : '',
    ].join('');
  }
}

export async function generateRepository(folder: string, commits: number): Promise<void> {
  await promisify(execFile)('git', ['init', '--bare', '--initial-branch=main', folder]);
  await fastImport(folder, history(commits));
}
