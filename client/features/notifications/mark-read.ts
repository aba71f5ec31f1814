import { call } from '../../api/call.ts';
import { reportFailure } from '../../api/notices.ts';

/** With no ids, it marks all. The inbox's room tells every window. */
export function markRead(ids?: number[]): void {
  call('POST /inbox/read', { body: { ids } }).catch(reportFailure);
}
