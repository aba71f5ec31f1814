import { createContext } from 'react';
import type { Place } from '../../../../models/contracts/repositories/files.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import { served } from '../../../api/base-path.ts';

/** Where a depot path is shown, at a revision if one is given. */
export type AddressOf = (depotPath: string, v?: string) => string;

export function addressUnder(root: string): AddressOf {
  return (depotPath, v) => {
    const path = [root, ...namesIn(depotPath).map(encodeURIComponent)].join('/');
    return v ? `${path}?${new URLSearchParams({ v })}` : path;
  };
}

export const filesPath = addressUnder('/files');
export const rawPath: AddressOf = (depotPath, v) => served(addressUnder('/view')(depotPath, v));

/** Lets a page other than `/files` keep the browser's links under its own URL. */
export const Addresses = createContext(filesPath);

export function depotPathOf(place: Place): string {
  return toDepotFile(place, place.path);
}

/** A `v` that names exactly what is on screen, even after the branch has moved on. */
export function exactVersion({ change }: Place): string | undefined {
  return change === null ? undefined : `@=${change}`;
}
