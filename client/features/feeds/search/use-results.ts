import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { SearchReply } from '../../../../models/contracts/feeds/search.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';

const TYPING_PAUSE_MS = 80;

interface Results extends Loaded<SearchReply> {
  /** `data` still answers an earlier text. */
  isBehind: boolean;
}

/** What the server finds for a text. The last answer stays until the next is in. */
export function useResults(text: string, max: number): Results {
  const typed = text.trim();
  const [q] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const loaded = useCall('GET /search', q === '' ? null : { query: { q, max } });
  const isAnswered = q === typed && (loaded.data ?? loaded.failure) !== null;

  const [kept, keep] = useState(loaded.data);
  const current = isAnswered ? loaded.data : kept;
  const data = typed === '' ? null : current;
  if (data !== kept) keep(data);

  const failure = isAnswered ? loaded.failure : null;
  return { data, failure, reload: loaded.reload, isBehind: typed !== '' && !isAnswered };
}
