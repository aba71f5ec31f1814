import { type ReactNode, useEffect } from 'react';
import { useNavigate } from 'react-router';
import { useSnapshot } from 'valtio';
import { useRoom } from '../../../sync/rooms.ts';
import { useHandover } from './handover.ts';
import { walk } from './walk-store.ts';

interface Props {
  review: number;
  stack: string;
  presenter: string;
}

/** Both rooms hold only the reviews that the viewer may see, so nobody is led to any other. */
function PresenterElsewhere({ review, stack, presenter }: Props): ReactNode {
  const navigate = useNavigate();
  const { isAway } = useSnapshot(walk());
  const presenters = useRoom('viewers').data?.presenters ?? {};
  const presented = (useRoom('stack', stack).data?.reviews ?? [])
    .map(({ id }) => id)
    .filter((id) => presenters[id]?.includes(presenter));
  const target = presented.includes(review) ? undefined : presented[0];

  useEffect(() => {
    if (!target) return undefined;
    walk().hasMovedOn = true;
    if (!isAway) {
      walk().accepted = { review: target, leader: presenter, isPresenter: true };
      void navigate(`/reviews/${target}`);
    }
    return (): void => {
      walk().hasMovedOn = false;
    };
  }, [target, isAway, presenter, navigate]);
  return null;
}

/** Keeps a presentation going across a reload, and from one review of a stack to another. */
export function AlongStack({ review }: { review: number }): ReactNode {
  const stack = useRoom('review', review).data?.review.stack?.id ?? null;
  const { presenter } = useSnapshot(walk());
  useHandover(review, stack);
  return (
    stack && presenter && <PresenterElsewhere review={review} stack={stack} presenter={presenter} />
  );
}
