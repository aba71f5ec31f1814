import type { CallReply, Envelope } from '../../../../models/contracts/calls.ts';
import { served } from '../../../api/base-path.ts';
import { newRequestKey } from '../../../api/call.ts';
import { session } from '../../../api/session.ts';
import { defineStore, pageData } from '../../../api/stores.ts';
import type { Upload } from '../../../sync/composer-content.ts';
import {
  type ComposerSlot,
  changeComposer,
  slotOfUpload,
  unsentIn,
} from '../../../sync/composers.ts';

const OUT_OF_ROOM = 507;

/** The files whose upload failed on this page, which can be sent again. */
const failedFiles = defineStore(() => new Map<string, File>());

/** Returns false if the upload's composer has been closed or sent. */
function changeUpload(key: string, changes: Partial<Upload>): boolean {
  const slot = slotOfUpload(key);
  const unsent = slot && unsentIn(slot);
  if (!slot || !unsent || unsent.sending) return false;
  const uploads = unsent.uploads.map((one) => (one.key === key ? { ...one, ...changes } : one));
  changeComposer(slot, { uploads });
  return true;
}

/** `fetch` cannot report the progress of an upload. It is given up once `onProgress` says no. */
function send(
  file: File,
  onProgress: (percent: number) => boolean,
): Promise<{ id?: number; status: number }> {
  const request = new XMLHttpRequest();
  const form = new FormData();
  form.set('file', file);
  request.open('POST', served('/api/v11/attachments'));
  request.setRequestHeader('X-CSRF-Token', session().csrf ?? '');
  request.responseType = 'json';
  request.upload.addEventListener('progress', ({ loaded, total }) => {
    if (!onProgress(Math.floor((100 * loaded) / total))) request.abort();
  });
  return new Promise((resolve) => {
    request.addEventListener('loadend', () => {
      const reply: Envelope<CallReply<'POST /attachments'>> | null = request.response;
      resolve({ id: reply?.data?.attachments[0]?.id, status: request.status });
    });
    request.send(form);
  });
}

async function upload(key: string, file: File): Promise<void> {
  const limit = pageData().config.limits.attachment_bytes;
  if (file.size > limit) {
    changeUpload(key, { state: 'failed', limit });
    return;
  }
  const { id, status } = await send(file, (percent) => changeUpload(key, { percent }));
  if (id === undefined) failedFiles().set(key, file);
  const lackedRoom = status === OUT_OF_ROOM;
  changeUpload(key, id === undefined ? { state: 'failed', lackedRoom } : { state: 'stored', id });
}

export function canRetry({ key }: Upload): boolean {
  return failedFiles().has(key);
}

export function retryUpload({ key }: Upload): void {
  const file = failedFiles().get(key);
  failedFiles().delete(key);
  if (file && changeUpload(key, { state: 'sending', percent: 0 })) void upload(key, file);
}

/** Uploads go on outside any component, so scrolling away does not end them. */
export function attachFiles(slot: ComposerSlot, files: Iterable<File>): void {
  for (const file of files) {
    const key = newRequestKey();
    const added = {
      key,
      name: file.name,
      size: file.size,
      state: 'sending',
      removed: false,
    } as const;
    changeComposer(slot, { uploads: [...(unsentIn(slot)?.uploads ?? []), added] });
    void upload(key, file);
  }
}

/** A file that failed has nothing to restore, so it leaves the list. */
export function toggleUpload(slot: ComposerSlot, { key, state, removed }: Upload): void {
  failedFiles().delete(key);
  if (state !== 'failed') changeUpload(key, { removed: !removed });
  else
    changeComposer(slot, {
      uploads: unsentIn(slot)?.uploads.filter((one) => one.key !== key) ?? [],
    });
}
