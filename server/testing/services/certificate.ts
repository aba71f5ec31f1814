import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes `key.pem` and a self-signed `certificate.pem` for 127.0.0.1. */
export function makeCertificate(folder: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1';
  const names = '-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1';
  const files = '-keyout key.pem -out certificate.pem';
  execFileSync('openssl', `${request} ${names} ${files}`.split(' '), {
    cwd: folder,
    stdio: 'pipe',
  });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return { key: read('key.pem'), cert: read('certificate.pem') };
}
