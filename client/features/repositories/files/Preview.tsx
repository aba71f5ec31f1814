import { t } from 'i18next';
import { ImageOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FilePage } from '../../../../models/contracts/repositories/files.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { changeSpecIn } from '../../../../models/rules/repositories/revisions.ts';
import { svgSource } from '../../../diff/state/pictures.ts';
import { modelOf } from '../../../ui/model-viewer/formats.ts';
import { Models } from '../../../ui/model-viewer/Models.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import { Document } from './document/Document.tsx';
import type { PreviewKind } from './file-facts.ts';
import classes from './files.module.css';

interface Props {
  kind: PreviewKind;
  page: FilePage;
  /** Where the file's bytes are. */
  url: string;
  v: string | undefined;
}

function Media({ kind, page, url }: Props): ReactNode {
  const [size, setSize] = useState('');
  const [isBroken, setBroken] = useState(false);
  if (isBroken) return <EmptyState icon={ImageOff} title={t('files.notDrawn')} />;

  const name = baseName(page.place.path);
  const src = kind === 'svg' ? svgSource(textOf(page.content)) : url;
  const shared = { src, onError: () => setBroken(true) };
  return (
    <figure className={classes.media}>
      {kind === 'video' ? (
        <video {...shared} aria-label={name} controls preload="metadata" />
      ) : (
        <img
          {...shared}
          alt={name}
          onLoad={({ currentTarget: image }) =>
            setSize(`${image.naturalWidth}×${image.naturalHeight}`)
          }
        />
      )}
      <figcaption>{size}</figcaption>
    </figure>
  );
}

export function Preview(props: Props): ReactNode {
  const { kind, page, url, v } = props;
  const { place, content } = page;
  if (kind === 'markdown') {
    return <Document place={place} text={textOf(content)} v={changeSpecIn(v)} />;
  }
  const model = kind === 'model' && modelOf(place.path, content, url);
  return model ? <Models models={[model]} /> : <Media {...props} />;
}
