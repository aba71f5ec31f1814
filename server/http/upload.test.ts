import { existsSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { receive } from './upload.ts';

const FULL_DISK = '/dev/full';

it.runIf(existsSync(FULL_DISK))('blames a full disk, and not the upload', async () => {
  const body = new FormData();
  body.set('file', new Blob([new Uint8Array(1e6)]), 'zeros');
  const form = new Response(body);
  const bytes = Buffer.from(await form.arrayBuffer());
  const request = Readable.from([bytes.subarray(0, 5e5), bytes.subarray(5e5)]);
  request.headers = Object.fromEntries(form.headers);

  await expect(receive(request, FULL_DISK, 2e6)).rejects.toThrow("The server's disk is full.");
});
