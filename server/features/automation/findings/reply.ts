import type { PostReply } from '../../../../models/contracts/automation/findings.ts';
import type { Posted } from './receive.ts';

export function replyTo(posted: Posted, stored: number): PostReply {
  if (posted.format === 'findings') return { stored, skipped: posted.findings.length - stored };
  const { format, total, unmatched } = posted;
  return { stored, skipped: total - stored, format, unmatched };
}
