import { useQuery } from '@tanstack/react-query';
import { highlight } from './highlight.ts';
import type { Token } from './protocol.ts';

/** The colours of each line of a text. There are none until the worker has answered. */
export function useColours(fileName: string, text: string): Token[][] {
  const { data = [] } = useQuery({
    queryKey: ['colours', fileName, text],
    queryFn: () => highlight(fileName, text),
    staleTime: 'static',
  });
  return data;
}
