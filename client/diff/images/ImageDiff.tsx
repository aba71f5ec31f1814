import { SegmentedControl, Slider } from '@mantine/core';
import { t } from 'i18next';
import { type CSSProperties, type ReactNode, useState } from 'react';
import type { FileDiff, FileView } from '../../../models/contracts/repositories/diffs.ts';
import { type Side, textOf } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { modelOf } from '../../ui/model-viewer/formats.ts';
import { Models } from '../../ui/model-viewer/Models.tsx';
import { downloadUrl } from '../state/contents.ts';
import { isModel, pathOn, pictureOn, svgSource } from '../state/pictures.ts';
import classes from './images.module.css';

const MODES = ['sideBySide', 'swipe', 'onionSkin'] as const;
type Mode = (typeof MODES)[number];

const SIDES = ['left', 'right'] as const;

/** A taller image is scaled down, and the other side by the same factor. */
const MAX_HEIGHT_PX = 320;

interface Props {
  depot: string;
  file: FileView;
  diff: FileDiff;
}

interface Size {
  width: number;
  height: number;
}

function sourceOf({ depot, file, diff }: Props, side: Side): string | undefined {
  const kind = pictureOn(file, diff, side);
  const entry = file[side];
  if (kind === 'bitmap' && entry) return downloadUrl(depot, file, entry);
  return kind === 'svg' ? svgSource(textOf(diff[side])) : undefined;
}

function ModelDiff({ depot, file, diff }: Props): ReactNode {
  const models = SIDES.flatMap((side) => {
    const entry = pictureOn(file, diff, side) === 'model' && file[side];
    const model = entry && modelOf(pathOn(file, side), diff[side], downloadUrl(depot, file, entry));
    return model ? [{ ...model, caption: t(`diff.image.${side}`) }] : [];
  });
  return <Models models={models} />;
}

/** A picture before and after: side by side, or one over the other. */
function FlatDiff(props: Props): ReactNode {
  const [mode, setMode] = useState<Mode>('sideBySide');
  const [share, setShare] = useState(50);
  const [sizes, setSizes] = useState<Partial<Record<Side, Size | null>>>({});
  const sides = SIDES.filter((side) => sourceOf(props, side));
  const width = Math.max(1, sizes.left?.width ?? 0, sizes.right?.width ?? 0);
  const height = Math.max(1, sizes.left?.height ?? 0, sizes.right?.height ?? 0);
  const frame = {
    width: width * Math.min(1, MAX_HEIGHT_PX / height),
    aspectRatio: `${width} / ${height}`,
    '--share': `${share}%`,
  } as CSSProperties;

  function picture(side: Side): ReactNode {
    const size = sizes[side];
    if (size === null) return null;
    const learn = (found: Size | null): void => setSizes((known) => ({ ...known, [side]: found }));
    return (
      <div key={side} data-side={side}>
        <img
          src={sourceOf(props, side)}
          alt={t(`diff.image.${side}`)}
          style={size && { width: `${(100 * size.width) / width}%` }}
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
            learn({ width: naturalWidth, height: naturalHeight })
          }
          onError={() => learn(null)}
        />
      </div>
    );
  }

  function caption(side: Side): string {
    const size = sizes[side];
    const name = t(`diff.image.${side}`);
    if (size === null) return t('diff.image.broken', { name });
    return size ? t('diff.image.size', { name, ...size }) : name;
  }

  const groups = mode === 'sideBySide' ? sides.map((side) => [side]) : [sides];
  return (
    <div className={classes.images}>
      <div className={classes.figures}>
        {groups.map((group) => (
          <figure key={group.join()}>
            <div className={classes.frame} data-mode={mode} style={frame}>
              {group.map(picture)}
            </div>
            <figcaption>{group.map(caption).join(' → ')}</figcaption>
          </figure>
        ))}
      </div>
      {sides.length === 2 && (
        <SegmentedControl
          size="xs"
          value={mode}
          data={MODES.map((value) => ({ value, label: t(`diff.image.${value}`) }))}
          onChange={(value) => setMode(value as Mode)}
        />
      )}
      {mode !== 'sideBySide' && (
        <Slider
          w={240}
          size="sm"
          label={null}
          thumbLabel={t('diff.image.share')}
          value={share}
          onChange={setShare}
        />
      )}
    </div>
  );
}

export function ImageDiff(props: Props): ReactNode {
  return isModel(props.file, props.diff) ? <ModelDiff {...props} /> : <FlatDiff {...props} />;
}
