import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { scratchFolder } from '../scratch.ts';
import { makeCertificate } from './certificate.ts';

const [, MANUAL] = /```nginx\n(.*?)```/s.exec(readFileSync('docs/proxy.md', 'utf8'));
const SPOOLS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** A real nginx with the manual's configuration, which `adapt` may change. */
export async function startNginx(port: number, target: number, adapt = (site: string) => site) {
  const folder = scratchFolder();
  makeCertificate(folder);
  const site = adapt(MANUAL)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(':3000', `:${target}`)
    .replaceAll('/etc/ssl/waggle', folder);
  const spools = SPOOLS.map((name) => `${name}_temp_path ${name};`).join('\n');
  const main = 'daemon off; master_process off; pid nginx.pid; events {}';
  writeFileSync(join(folder, 'nginx.conf'), `${main} http { access_log off; ${spools} ${site} }`);

  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'inherit',
  });
  await vi.waitFor(async () => {
    const probe = connect(port, '127.0.0.1');
    await once(probe, 'connect').finally(() => probe.destroy());
  }, 20_000);

  return {
    certificate: join(folder, 'certificate.pem'),
    stop() {
      nginx.kill();
      return once(nginx, 'exit');
    },
  };
}
