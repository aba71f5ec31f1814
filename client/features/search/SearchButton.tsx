import type { ReactNode } from 'react';

export function SearchButton(): ReactNode {
  return null;
}
