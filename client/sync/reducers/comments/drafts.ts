import type { OwnTopicState, SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import { upsert } from '../lists.ts';

/** A reply over HTTP is applied too, and may be older than the events around it. */
function withDraft(desk: OwnTopicState, draft: SavedDraft): OwnTopicState {
  if (desk.drafts.some(({ id, edits }) => id === draft.id && edits >= draft.edits)) return desk;
  return { ...desk, drafts: upsert(desk.drafts, draft, (a, b) => a.order - b.order) };
}

function deskAfter(desk: OwnTopicState, event: LiveEvent): OwnTopicState {
  switch (event.type) {
    case 'draft.saved':
      return withDraft(desk, event.data.draft);
    case 'drafts.removed':
      return { ...desk, drafts: desk.drafts.filter(({ id }) => !event.data.ids.includes(id)) };
    case 'file.marked': {
      const { mark, read } = event.data;
      const others = desk.marks.filter(({ depotFile }) => depotFile !== mark.depotFile);
      return { ...desk, marks: read ? [...others, mark] : others };
    }
    default:
      return desk;
  }
}

export const draftReducers = { desk: deskAfter };
