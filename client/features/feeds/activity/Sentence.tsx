import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import type { Activity, ActivityDetails } from '../../../../models/contracts/feeds/activity.ts';
import { sentenceFor } from './wording.ts';

interface Props {
  item: Pick<Activity, 'action'> & Pick<ActivityDetails, 'name' | 'did'>;
  user: ReactNode;
  /** Whose work was committed, if not the user's own. */
  author: ReactNode;
  target: ReactNode;
}

/** `Trans` empties a plain element, but leaves a component its own content. */
function Part({ of }: { of: ReactNode }): ReactNode {
  return <bdi>{of}</bdi>;
}

/** Who did what to what, in the order of the reader's language. */
export function Sentence({ item, user, author, target }: Props): ReactNode {
  return (
    <Trans
      i18nKey={`activity.sentences.${sentenceFor(item.action, { user, author })}`}
      components={{
        user: <Part of={user} />,
        author: <Part of={author} />,
        target: <Part of={target} />,
        test: <Part of={item.name} />,
        did: <Part of={item.did} />,
      }}
    />
  );
}
