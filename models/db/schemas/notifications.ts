import type { Grid, InboxItem } from '../../contracts/feeds/notifications.ts';
import type { Invitation } from '../../contracts/people/invitations.ts';
import { DAY } from '../../rules/durations.ts';
import { collection, Mixed, SPARSE, UNIQUE } from './collection.ts';

/** Of a user, or of a group's mailing list. */
export interface NotificationChoices {
  principal: string;
  choices: Grid<boolean>;
  mail: boolean;
  digest: boolean;
  /** The day of the last daily mail, counted from the epoch. */
  digestDay: number;
  /** In the unsubscribe links of a user's mails. It opens nothing else. */
  key: string;
}

export interface InboxRow {
  user: string;
  id: number;
  item: InboxItem;
  at: Date;
}

/** The activity of one person's comments on one review, which will be mailed together. */
export interface CommentBatch {
  user: string;
  review: number;
  items: number[];
  due: Date;
}

export interface InvitationRow extends Omit<Invitation, 'expires'> {
  digest: string;
  expires: Date;
}

export interface PasswordReset {
  user: string;
  digest: string;
  /** The hash of the password that it replaces. Any other change of it ends the link. */
  replaces: string;
  created: Date;
}

export const RESET_SECONDS = 60 * 60;

export const notificationSchemas = {
  notificationChoices: collection<NotificationChoices>(
    {
      principal: String,
      choices: Mixed,
      mail: Boolean,
      digest: Boolean,
      digestDay: Number,
      key: String,
    },
    [{ principal: 1 }, UNIQUE],
    [{ key: 1 }, UNIQUE],
    [{ digest: 1, digestDay: 1 }],
  ),

  inbox: collection<InboxRow>(
    { user: String, id: Number, item: Mixed, at: Date },
    [{ user: 1, id: -1 }, UNIQUE],
    [{ 'item.details.review': 1 }, SPARSE],
    [{ at: 1 }, { expireAfterSeconds: 90 * DAY }],
  ),

  commentBatches: collection<CommentBatch>(
    { user: String, review: Number, items: [Number], due: Date },
    [{ review: 1, user: 1 }, UNIQUE],
  ),

  invitations: collection<InvitationRow>(
    { id: Number, email: String, role: String, by: String, digest: String, expires: Date },
    [{ digest: 1 }, UNIQUE],
    [{ email: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  passwordResets: collection<PasswordReset>(
    { user: String, digest: String, replaces: String, created: Date },
    [{ user: 1 }, UNIQUE],
    [{ digest: 1 }, UNIQUE],
    [{ created: 1 }, { expireAfterSeconds: RESET_SECONDS }],
  ),
};
