import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachment } from '../../../../models/contracts/attached-files.ts';
import { urlOf } from '../../../api/call.ts';
import { formatNumber } from '../../../ui/locale.ts';
import { Embed, kindOfFile } from '../../../ui/markdown/Embed.tsx';
import classes from '../common/controls.module.css';

const UNITS: [string, number][] = [
  ['MB', 2 ** 20],
  ['KB', 2 ** 10],
];

export function describeSize(bytes: number): string {
  const [unit, size] = UNITS.find(([, least]) => bytes >= least) ?? ['B', 1];
  return `${formatNumber(bytes / size)} ${unit}`;
}

/** The files of a stored comment, or of a description. */
export function Attachments({ files }: { files: readonly Attachment[] }): ReactNode {
  return files.map(({ id, name, size }) => {
    const url = urlOf('GET /attachments/:id/contents', { params: { id } });
    const kind = kindOfFile(name);
    return (
      <div key={id} className={classes.attachment}>
        <div className={classes.file}>
          <Paperclip />
          <a href={url} target="_blank" rel="noreferrer">
            {name}
          </a>
          <small>{describeSize(size)}</small>
        </div>
        {kind && <Embed kind={kind} url={url} name={name} />}
      </div>
    );
  });
}
