import { t } from 'i18next';
import { proxy } from 'valtio';
import { call } from '../api/call.ts';
import { reportFailure, reportSuccess } from '../api/notices.ts';
import { defineStore } from '../api/stores.ts';

/** Counts the sendings, so that whatever shows the waiting comments can ask again. */
export const delayedMail = defineStore(() => proxy({ sendings: 0 }));

export async function mailWaitingComments(review: number): Promise<void> {
  try {
    const { count } = await call('POST /reviews/:id/comments/notify', { params: { id: review } });
    reportSuccess(t('delayedMail.sending', { count }));
    delayedMail().sendings += 1;
  } catch (error) {
    reportFailure(error);
  }
}
