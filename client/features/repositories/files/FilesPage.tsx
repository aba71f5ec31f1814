import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { FileBrowser } from './FileBrowser.tsx';
import classes from './files.module.css';

const ROOT = '/files';

export function FilesPage(): ReactNode {
  // The router's own parameters mistake `%252F` for a slash.
  const path = decodeURIComponent(useLocation().pathname.slice(ROOT.length));
  return (
    <div className={classes.page}>
      <FileBrowser path={path} />
    </div>
  );
}
