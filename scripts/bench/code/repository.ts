import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { data, fastImport } from '../../harness/fast-import.ts';
import { SeededRandom } from '../../harness/random.ts';
import { sentence, WORDS } from '../scale/words.ts';

export const FILES = 20_000;
const FILES_PER_FOLDER = 25;
const FUNCTIONS = 10;
const CHANGED_FILES = 20;

export function functionIn(file: number, index: number): string {
  return `${WORDS[file]}Step${index}`;
}

/** Ten functions, each with a comment, three variables and a call into another file. */
function textOf(file: number, random: SeededRandom): string {
  const functions = Array.from({ length: FUNCTIONS }, (_, index) => {
    const [a, b, c] = [1, 2, 3].map((n) => `${random.favouring(WORDS)}${n}`);
    const called = functionIn(random.below(FILES), random.below(FUNCTIONS));
    return `/** ${sentence(random, 8)} */
export function ${functionIn(file, index)}(${a}: string, ${b}: number): string {
  const ${c} = ${called}(${a}, ${b} + ${index});
  if (${c}.length > ${b}) throw new Error(\`Too long: \${${a}}\`);
  return ${c};
}
`;
  });
  return functions.join('\n');
}

function* history(versions: number): Generator<string> {
  const random = new SeededRandom(22);
  const write = (file: number): string =>
    `M 100644 inline src/${Math.floor(file / FILES_PER_FOLDER)}/${file}.ts\n${data(textOf(file, random))}`;
  const commit = (branch: string): string =>
    `commit refs/heads/${branch}\ncommitter a <a@example.com> 1400000000 +0000\n${data(branch)}`;
  yield commit('main');
  for (let file = 0; file < FILES; file += 1) yield write(file);
  for (let version = 0; version < versions; version += 1) {
    yield `${commit(`v${version}`)}from refs/heads/main\n`;
    for (let count = 0; count < CHANGED_FILES; count += 1) yield write(random.below(FILES));
  }
}

/** TypeScript on `main`, and branches `v0`, `v1` and so on that each rewrite 20 files. */
export async function generateRepository(folder: string, versions: number): Promise<void> {
  await promisify(execFile)('git', ['init', '--bare', '--initial-branch=main', folder]);
  await fastImport(folder, history(versions));
}
