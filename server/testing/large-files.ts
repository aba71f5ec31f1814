import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { App } from '../core/context.ts';
import type { Person } from './person.ts';

export function objectOf(content: string | Buffer) {
  const oid = createHash('sha256').update(content).digest('hex');
  return { oid, size: Buffer.byteLength(content) };
}

export function pointerTo(content: string | Buffer) {
  const { oid, size } = objectOf(content);
  return `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`;
}

export function lfsPath(depot: string, call: string) {
  return `/git/${depot}.git/info/lfs/${call}`;
}

/** Uploads as git-lfs would, for the tests that must run without it. Returns the pointer. */
export async function storeLarge(person: Person, depot: string, content: string | Buffer) {
  const address = person.url + lfsPath(depot, `objects/${objectOf(content).oid}`);
  const reply = await fetch(address, { method: 'PUT', headers: person.headers, body: content });
  if (!reply.ok) throw new Error(`${reply.status} ${await reply.text()}`);
  return pointerTo(content);
}

/** As in a depot that was imported from a host which had lost the object. */
export function loseLarge(app: App, depot: string, content: string | Buffer) {
  return rm(app.depots.open(depot).largeFiles.pathOf(objectOf(content).oid));
}
