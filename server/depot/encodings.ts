import type { CodePage } from '../../models/contracts/repositories/diffs.ts';
import { codePageNamed } from '../core/text.ts';
import type { Attributes, Depot } from './depot.ts';

/** Git stores a file with the second as UTF-8, unless it was committed before it had that. */
export const ENCODING_ATTRIBUTES = ['encoding', 'working-tree-encoding'];

export function codePageIn(attributes: Attributes = {}): CodePage | undefined {
  return ENCODING_ATTRIBUTES.map((name) => codePageNamed(String(attributes[name]))).find(Boolean);
}

/** The code page that a commit's `.gitattributes` name for a path. */
export async function codePageAt(
  depot: Depot,
  commit: string,
  path: string,
): Promise<CodePage | undefined> {
  const [attributes] = await depot.attributes(commit, [path], ENCODING_ATTRIBUTES);
  return codePageIn(attributes);
}
