import { served } from '../../../api/base-path.ts';

export function documentsAddress(): string {
  return location.origin.replace(/^http/, 'ws') + served('/yjs');
}
