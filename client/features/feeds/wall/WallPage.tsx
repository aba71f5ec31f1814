import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import {
  pageOfRotation,
  type Rotation,
  rotationIn,
  scopeOfWall,
} from '../../../../models/rules/feeds/wall.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import { Board } from './Board.tsx';
import { Controls, type DialogName } from './Controls.tsx';
import { useAnnounceReady } from './framed.ts';
import { Header } from './Header.tsx';
import { Refused } from './Refused.tsx';
import { useRotation } from './use-rotation.ts';
import { useWall } from './use-wall.ts';
import classes from './wall.module.css';

interface ScreenProps {
  name: string;
  isShown: boolean;
  showable: string[];
  report(wall: string, isShowable: boolean): void;
}

/** Each wall of a rotation stays subscribed, so it shows at once, also during an outage. */
function Screen({ name, isShown, showable, report }: ScreenProps): ReactNode {
  const { wall, refusal, staleSince } = useWall(scopeOfWall(name));
  const isShowable = wall !== null;
  useEffect(() => report(name, isShowable), [report, name, isShowable]);
  useAnnounceReady(isShowable || refusal !== null);
  if (!isShown) return null;

  const title = wall && (wall.title ?? t('wall.everything'));
  return (
    <div className={classes.screen} data-stale={staleSince !== null || undefined}>
      <PageTitle title={wall?.title ? t('wall.titleOf', { name: wall.title }) : t('wall.title')} />
      <Header
        title={title}
        staleSince={staleSince}
        place={showable.indexOf(name) + 1}
        count={showable.length}
      />
      {refusal && <Refused failure={refusal} />}
      {wall && <Board wall={wall} />}
    </div>
  );
}

function Walls({ rotation }: { rotation: Rotation }): ReactNode {
  const [isPaused, setPaused] = useState(false);
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const { current, advance, ...shared } = useRotation(rotation, isPaused || dialog !== null);
  return (
    <main className={classes.wall}>
      <Controls {...{ rotation, current, advance, isPaused, setPaused, dialog, setDialog }} />
      {rotation.walls.map((name) => (
        <Screen key={name} name={name} isShown={name === current} {...shared} />
      ))}
    </main>
  );
}

export function WallPage(): ReactNode {
  const rotation = rotationIn(useSearchParams()[0]);
  return <Walls key={pageOfRotation(rotation)} rotation={rotation} />;
}
