import type { CallReply, Envelope } from '../../../../models/contracts/calls.ts';
import { served } from '../../../api/base-path.ts';
import { newRequestKey } from '../../../api/call.ts';
import { pageData } from '../../../api/page-data.ts';
import { session } from '../../../api/session.ts';
import type { Upload } from '../../../sync/draft-content.ts';
import { changeDraft, draftIn, type Slot } from '../../../sync/drafts.ts';
import { formatNumber } from '../../../ui/locale.ts';

const UNITS: [string, number][] = [
  ['MB', 2 ** 20],
  ['KB', 2 ** 10],
];

export function describeSize(bytes: number): string {
  const [unit, size] = UNITS.find(([, least]) => bytes >= least) ?? ['B', 1];
  return `${formatNumber(bytes / size)} ${unit}`;
}

/** Returns false if the upload is in no draft any more. */
function changeUpload(slot: Slot, key: string, changes: Partial<Upload>): boolean {
  const draft = draftIn(slot);
  if (!draft?.uploads.some((one) => one.key === key) || draft.sending) return false;
  const uploads = draft.uploads.map((one) => (one.key === key ? { ...one, ...changes } : one));
  changeDraft(slot, { uploads });
  return true;
}

/** `fetch` cannot report the progress of an upload. It is given up once `onProgress` says no. */
function send(file: File, onProgress: (percent: number) => boolean): Promise<number | undefined> {
  const request = new XMLHttpRequest();
  const form = new FormData();
  form.set('file', file);
  request.open('POST', served('/api/v11/attachments'));
  request.setRequestHeader('X-CSRF-Token', session.csrf ?? '');
  request.responseType = 'json';
  request.upload.addEventListener('progress', ({ loaded, total }) => {
    if (!onProgress(Math.floor((100 * loaded) / total))) request.abort();
  });
  return new Promise((resolve) => {
    request.addEventListener('loadend', () => {
      const reply: Envelope<CallReply<'POST /attachments'>> | null = request.response;
      resolve(reply?.data?.attachments[0]?.id);
    });
    request.send(form);
  });
}

async function upload(slot: Slot, key: string, file: File): Promise<Partial<Upload>> {
  const limit = pageData.config.limits.attachment_bytes;
  if (file.size > limit) return { state: 'failed', limit };
  const id = await send(file, (percent) => changeUpload(slot, key, { percent }));
  return id === undefined ? { state: 'failed' } : { state: 'stored', id };
}

/** Uploads go on outside any component, so scrolling away does not end them. */
export function attachFiles(slot: Slot, files: Iterable<File>): void {
  for (const file of files) {
    const key = newRequestKey();
    const added = {
      key,
      name: file.name,
      size: file.size,
      state: 'sending',
      removed: false,
    } as const;
    changeDraft(slot, { uploads: [...(draftIn(slot)?.uploads ?? []), added] });
    void upload(slot, key, file).then((outcome) => changeUpload(slot, key, outcome));
  }
}

/** A file that failed has nothing to restore, so it leaves the list. */
export function toggleUpload(slot: Slot, { key, state, removed }: Upload): void {
  if (state !== 'failed') changeUpload(slot, key, { removed: !removed });
  else
    changeDraft(slot, { uploads: draftIn(slot)?.uploads.filter((one) => one.key !== key) ?? [] });
}
