import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, type Files, linesOf, requestReview } from '../../harness/depot.ts';
import type { Account } from '../../harness/waggle.ts';

/** Just under 20 MB, the most that is diffed. */
const HUGE_LINES = 440_000;
const FILES = 3000;

/** Each run has a change of its own, of which the server has computed nothing. */
export type HeavyWork = (run: number) => Promise<void>;

/** Reads without parsing, which would hold up the load process instead. */
export async function download({ url, authorization }: Account, path: string): Promise<void> {
  const headers = { Authorization: authorization };
  const response = await fetch(`${url}/api/v11/${path}`, { headers });
  if (!response.ok) throw new Error(`GET ${path}: ${response.status}`);
  await response.body?.pipeTo(new WritableStream());
}

export async function hugeDiff(
  lifetime: Lifetime,
  admin: Account,
  runs: number,
): Promise<HeavyWork> {
  const changes = Array.from({ length: runs }, (_, run) => ({
    'huge.ts': linesOf(HUGE_LINES, (line) => (line % 500 === run ? ' + 1' : '')),
  }));
  const base = { 'huge.ts': linesOf(HUGE_LINES) };
  await addDepot(lifetime, admin, { name: 'huge', base, changes });
  return async (run) => {
    const path = `reviews/${await requestReview(admin, 'huge', run)}/files`;
    const [{ left, right }] = (await admin.call<{ files: [FileView] }>('GET', path)).files;
    await download(admin, `depots/huge/diff?left=${left?.id}&right=${right?.id}`);
  };
}

function manyFiles(mark: string, length = FILES): Files {
  const entries = Array.from({ length }, (_, file) => [
    `part${file % 50}/file${file}.ts`,
    linesOf(17, () => ` + ${file}${mark}`),
  ]);
  return Object.fromEntries(entries);
}

export async function wideReview(
  lifetime: Lifetime,
  admin: Account,
  runs: number,
): Promise<HeavyWork> {
  const changes = Array.from({ length: runs }, (_, run) => manyFiles(` * ${run}`));
  await addDepot(lifetime, admin, { name: 'wide', base: manyFiles(''), changes });
  return async (run) =>
    download(admin, `reviews/${await requestReview(admin, 'wide', run)}/files?max=${FILES}`);
}

/** Four people load a review of 25 files, ten times each and as fast as they can. */
export async function renderedPages(lifetime: Lifetime, admin: Account): Promise<HeavyWork> {
  const [base, change] = [manyFiles('', 25), manyFiles(' * 2', 25)];
  await addDepot(lifetime, admin, { name: 'pages', base, changes: [change] });
  const page = `${admin.url}/reviews/${await requestReview(admin, 'pages', 0)}`;
  const headers = { Authorization: admin.authorization, Accept: 'text/html' };

  async function read(): Promise<void> {
    for (let load = 0; load < 10; load += 1) {
      const html = await (await fetch(page, { headers })).text();
      if (!html.includes('data-row')) throw new Error(`The server did not render ${page}.`);
    }
  }
  await read();
  return async () => void (await Promise.all([read(), read(), read(), read()]));
}
