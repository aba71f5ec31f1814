import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { fetchByProxy } from '../core/outbound/proxy.ts';

const VERSION = '8.0.23';
const DOWNLOAD_SITE = 'https://fastdl.mongodb.org';
const TIMEOUT_MS = 30 * 60_000;

export interface Machine {
  platform: string;
  arch: string;
  /** The text of `/etc/os-release`. */
  release: string;
}

/** MongoDB has a build for each major distribution. Others get the most widely compatible one. */
function linuxBuild({ arch, release }: Machine): string | null {
  const field = (name: string): string =>
    new RegExp(`^${name}="?([^"\\n]*)`, 'm').exec(release)?.[1] ?? '';
  const id = field('ID');
  const major = Number.parseInt(field('VERSION_ID'), 10);

  if (id === 'alpine') return null;
  if (id === 'ubuntu' && major < 22) return 'ubuntu2004';
  if (id === 'ubuntu' && major >= 24) return 'ubuntu2404';
  if (id === 'debian' && major < 12) return 'ubuntu2004';
  if (id === 'debian' && arch === 'x64') return 'debian12';
  if (id === 'amzn') return 'amazon2023';
  if (/rhel|fedora/.test(`${id} ${field('ID_LIKE')}`)) return major === 8 ? 'rhel8' : 'rhel93';
  return 'ubuntu2204';
}

/** Where MongoDB's own build for a machine lies, or null if there is none. */
export function downloadUrl(machine: Machine): string | null {
  const { platform, arch } = machine;
  if (arch !== 'x64' && arch !== 'arm64') return null;
  if (platform === 'darwin') {
    return `${DOWNLOAD_SITE}/osx/mongodb-macos-${arch === 'x64' ? 'x86_64' : arch}-${VERSION}.tgz`;
  }
  const build = platform === 'linux' ? linuxBuild(machine) : null;
  const processor = arch === 'x64' ? 'x86_64' : 'aarch64';
  return build && `${DOWNLOAD_SITE}/linux/mongodb-linux-${processor}-${build}-${VERSION}.tgz`;
}

export async function thisMachine(): Promise<Machine> {
  const release = await readFile('/etc/os-release', 'utf8').catch(() => '');
  return { platform: process.platform, arch: process.arch, release };
}

async function get(url: string): Promise<Response> {
  const response = await fetchByProxy(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => {
      throw new Error(`${new URL(url).host} cannot be reached`);
    },
  );
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Downloads an archive, checks it against its published checksum, and unpacks it. */
export async function downloadMongod(
  url: string,
  folder: string,
  report: (step: string) => void,
): Promise<void> {
  const [expected] = (await (await get(`${url}.sha256`)).text()).trim().split(/\s/);
  const response = await get(url);
  const total = Number(response.headers.get('content-length'));
  const hash = createHash('sha256');

  async function* measured(): AsyncGenerator<Uint8Array> {
    let received = 0;
    let quarters = 0;
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      hash.update(chunk);
      received += chunk.length;
      if (total > 0 && received / total >= (quarters + 1) / 4) {
        quarters = Math.floor((4 * received) / total);
        report(`Downloaded ${25 * quarters}%`);
      }
      yield chunk;
    }
  }

  await mkdir(folder, { recursive: true });
  const archive = join(folder, 'download.tgz');
  try {
    await pipeline(measured, createWriteStream(archive));
    if (hash.digest('hex') !== expected) throw new Error('its checksum is wrong');
    await promisify(execFile)('tar', ['-xzf', archive, '-C', folder, '--strip-components=1']);
  } finally {
    await rm(archive, { force: true });
  }
}
