import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import { DepotPage } from '../frame/DepotPage.tsx';
import { FileBrowser } from './FileBrowser.tsx';
import classes from './files.module.css';

const ROOT = '/files';

export function FilesPage(): ReactNode {
  // The router's own parameters mistake `%252F` for a slash.
  const path = decodeURIComponent(useLocation().pathname.slice(ROOT.length));
  const [depot] = namesIn(path);
  if (depot !== undefined) {
    return (
      <DepotPage name={depot} tab="code">
        <FileBrowser path={path} />
      </DepotPage>
    );
  }
  return (
    <div className={classes.page}>
      <FileBrowser path={path} />
    </div>
  );
}
