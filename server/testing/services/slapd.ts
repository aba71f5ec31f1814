import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'ldapts';
import { vi } from 'vitest';
import { freePort } from '../free-port.ts';
import { scratchFolder } from '../scratch.ts';
import { makeCertificate } from './certificate.ts';

export const SUFFIX = 'dc=hive,dc=test';
const ROOT = { dn: `cn=root,${SUFFIX}`, password: 'root password' };
const READER = { dn: `cn=waggle,${SUFFIX}`, password: 'reader password' };

/** Only Waggle's own entry may search, and only by pages past 100 entries, as in many directories. */
const configuration = (folder: string) => `
${['core', 'cosine', 'inetorgperson', 'nis'].map((name) => `include /etc/ldap/schema/${name}.schema`).join('\n')}
modulepath /usr/lib/ldap
moduleload back_mdb
moduleload memberof
TLSCertificateFile ${folder}/certificate.pem
TLSCertificateKeyFile ${folder}/key.pem
sizelimit size.soft=100 size.hard=100 size.prtotal=unlimited
database mdb
suffix ${SUFFIX}
rootdn ${ROOT.dn}
rootpw "${ROOT.password}"
directory ${folder}
dbnosync
overlay memberof
access to attrs=userPassword by anonymous auth
access to * by dn.exact=${READER.dn} read by anonymous auth
`;

/** OpenLDAP on loopback, with empty branches for people and groups. */
export async function startSlapd() {
  const folder = scratchFolder();
  makeCertificate(folder);
  writeFileSync(join(folder, 'slapd.conf'), configuration(folder));
  const url = `ldap://127.0.0.1:${await freePort()}`;
  const secureUrl = `ldaps://127.0.0.1:${await freePort()}`;
  // `-d` keeps it in the foreground.
  const slapd = spawn('slapd', ['-f', 'slapd.conf', '-h', `${url} ${secureUrl}`, '-d', '0'], {
    cwd: folder,
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'inherit',
  });

  const root = new Client({ url });
  await vi.waitFor(() => root.bind(ROOT.dn, ROOT.password), 20_000);
  await root.add(SUFFIX, { objectClass: ['dcObject', 'organization'], o: 'Hive' });
  await root.add(READER.dn, { objectClass: 'person', sn: 'Waggle', userPassword: READER.password });
  for (const unit of ['people', 'groups']) {
    await root.add(`ou=${unit},${SUFFIX}`, { objectClass: 'organizationalUnit' });
  }

  return {
    /** For changing the directory. */
    root,
    secureUrl,
    settings: {
      name: 'Hive Directory',
      url,
      ca_file: join(folder, 'certificate.pem'),
      bind_dn: READER.dn,
      bind_password: READER.password,
      user_base: `ou=people,${SUFFIX}`,
    },
    freeze: () => slapd.kill('SIGSTOP'),
    thaw: () => slapd.kill('SIGCONT'),
    async stop() {
      await root.unbind();
      slapd.kill();
      await once(slapd, 'exit');
    },
  };
}
