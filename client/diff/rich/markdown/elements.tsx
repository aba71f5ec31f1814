import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import { resolveLink } from '../../../../models/rules/repositories/relative-link.ts';
import { served } from '../../../api/base-path.ts';
import { ChecklistBox } from '../../../ui/markdown/ChecklistBox.tsx';
import { Embed, embeddedKindOf } from '../../../ui/markdown/Embed.tsx';
import { type Components, OutsideLink } from '../../../ui/markdown/Markdown.tsx';

/** Links and pictures lead into the change's own files. An outside picture waits for a click. */
export function elementsFor({ path, depotFile }: FileView, change: number | undefined): Components {
  function addressOf(link: string, page: 'files' | 'view'): string {
    const target = resolveLink(path, link);
    if (!target) return link;
    const names = (depotFile.slice('//'.length, -path.length) + target.path).split('/');
    const query = change ? `?v=@=${change}` : '';
    return served(`/${page}/${names.map(encodeURIComponent).join('/')}${query}`);
  }

  return {
    // A hash would be taken for one of the review's own.
    a: ({ href = '', children }) => (
      <OutsideLink href={href.startsWith('#') ? '' : addressOf(href, 'files')}>
        {children}
      </OutsideLink>
    ),
    input: ({ checked }) => (
      <ChecklistBox type="checkbox" checked={checked} aria-label={t('rich.task')} />
    ),
    img({ src = '', alt, width }): ReactNode {
      const url = addressOf(src, 'view');
      return (
        <Embed kind={embeddedKindOf(url) ?? 'image'} url={url} name={alt || src} width={width} />
      );
    },
  };
}
