import { useQuery } from '@tanstack/react-query';

/** Code that is too large to load ahead, as `lazyPart` would. Undefined until it is in. */
export function useModule<Module extends object>(
  name: string,
  load: () => Promise<Module>,
): Module | undefined {
  return useQuery({
    queryKey: [name],
    queryFn: load,
    staleTime: 'static',
    structuralSharing: false,
    throwOnError: true,
  }).data;
}
