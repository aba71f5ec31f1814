import { type IndexDefinition, type IndexOptions, Schema, type SchemaDefinition } from 'mongoose';

const { Mixed } = Schema.Types;
const DAY = 24 * 60 * 60;

/** Names that differ only in letter case are the same name. */
export const IGNORE_CASE = { locale: 'en', strength: 2 };

const UNIQUE = { unique: true };
const SPARSE = { sparse: true };

// A field that a schema lacks is an error, where mongoose would drop it without a word.
const OPTIONS = { id: false, versionKey: false, minimize: false, strict: 'throw' } as const;

function part(fields: SchemaDefinition): Schema {
  return new Schema(fields, { ...OPTIONS, _id: false });
}

function collection(
  fields: SchemaDefinition,
  ...indexes: [IndexDefinition, IndexOptions?][]
): Schema {
  const schema = new Schema(fields, { ...OPTIONS, autoIndex: false, autoCreate: false });
  for (const [keys, options] of indexes) schema.index(keys, options);
  return schema;
}

const version = part({
  change: Number,
  user: String,
  time: Number,
  pending: Boolean,
  commit: String,
  base: String,
  digest: String,
  difference: Number,
  complexity: Mixed,
});

const participant = part({ id: String, vote: part({ value: Number, version: Number }) });

export const schemas = {
  installation: collection({
    id: String,
    setupToken: String,
    requireLogin: Boolean,
    accountsRevision: Number,
  }),

  users: collection(
    { id: String, fullName: String, emails: [String], role: String, created: Number },
    [{ id: 1 }, UNIQUE],
    [{ id: 1 }, { ...UNIQUE, name: 'id_any_case', collation: IGNORE_CASE }],
    [{ emails: 1 }, UNIQUE],
    [{ role: 1 }],
  ),

  passwords: collection({ id: String, hash: String }, [{ id: 1 }, UNIQUE]),

  sessions: collection(
    { id: String, user: String, csrf: String, token: String, expires: Date },
    [{ id: 1 }, UNIQUE],
    [{ user: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  tokens: collection(
    { id: Number, user: String, name: String, hash: String, created: Number, lastUsed: Number },
    [{ hash: 1 }, UNIQUE],
    [{ user: 1, id: 1 }],
  ),

  depots: collection(
    {
      name: String,
      status: String,
      archived: Boolean,
      defaultBranch: String,
      protectedBranches: [String],
      source: String,
      progress: part({ phase: String, percent: Number }),
      error: String,
      created: Number,
    },
    [{ name: 1 }, UNIQUE],
    [{ name: 1 }, { ...UNIQUE, name: 'name_any_case', collation: IGNORE_CASE }],
  ),

  changes: collection(
    {
      id: Number,
      depot: String,
      branch: String,
      status: String,
      commit: String,
      base: String,
      description: String,
      authorName: String,
      authorEmail: String,
      shelvedBy: String,
      time: Number,
      review: Number,
      lineage: [String],
    },
    [{ id: 1 }, UNIQUE],
    [
      { depot: 1, commit: 1 },
      { ...UNIQUE, partialFilterExpression: { status: 'submitted' } },
    ],
    [{ status: 1, id: -1 }],
    [{ depot: 1, status: 1, id: -1 }],
    [{ depot: 1, lineage: 1 }, { partialFilterExpression: { status: 'pending' } }],
  ),

  reviews: collection(
    {
      id: Number,
      depot: String,
      branch: String,
      source: part({ kind: String, name: String }),
      author: String,
      description: String,
      state: String,
      pending: Boolean,
      versions: [version],
      participants: [participant],
      commitStatus: Mixed,
      comments: part({ open: Number, archived: Number, openTasks: Number }),
      created: Number,
      updated: Number,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ state: 1, pending: 1, id: -1 }],
    [{ author: 1, id: -1 }],
    [{ 'participants.id': 1, id: -1 }],
    [{ updated: -1, id: -1 }],
    [{ depot: 1, branch: 1, id: -1 }],
    [{ 'source.name': 1 }, SPARSE],
  ),

  comments: collection(
    {
      id: Number,
      topic: String,
      depot: String,
      user: String,
      body: String,
      context: Mixed,
      taskState: String,
      flags: [String],
      likes: [String],
      readBy: [String],
      attachments: [Number],
      attachmentDetails: [part({ id: Number, name: String, size: Number })],
      time: Number,
      updated: Number,
      edited: Number,
      edits: Number,
      erased: String,
      appliedIn: Number,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ topic: 1, id: 1 }],
    [{ user: 1, topic: 1 }],
  ),

  attachments: collection(
    { id: Number, name: String, size: Number, user: String, comment: Number, looseSince: Number },
    [{ id: 1 }, UNIQUE],
    [{ comment: 1 }],
    [{ looseSince: 1 }],
  ),

  activity: collection(
    {
      id: Number,
      type: { type: String },
      user: String,
      behalfOf: String,
      action: String,
      target: String,
      preposition: String,
      description: String,
      topic: String,
      depot: String,
      change: Number,
      depotFile: String,
      details: Mixed,
      url: String,
      streams: [String],
      time: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ streams: 1, id: -1 }],
    [{ type: 1, id: -1 }],
    [{ 'details.comment': 1 }, SPARSE],
  ),

  preferences: collection({ id: String, chosen: Mixed }, [{ id: 1 }, UNIQUE]),

  readMarks: collection(
    { review: Number, user: String, depotFile: String, version: Number, digest: String },
    [{ review: 1, depotFile: 1, user: 1 }, UNIQUE],
  ),

  // Events are read as they are written. Nothing is rebuilt from them, so they can expire.
  events: collection(
    { type: { type: String }, data: Mixed, actor: String, requestKey: String, at: Date },
    [{ at: 1 }, { expireAfterSeconds: DAY }],
    // These find the copies of a comment that is being erased.
    [{ 'data.comment.id': 1 }, SPARSE],
    [{ 'data.activity.details.comment': 1 }, SPARSE],
    [{ 'data.review.id': 1 }, { partialFilterExpression: { 'data.cause.kind': 'moved' } }],
  ),

  requests: collection(
    { id: String, fingerprint: String, result: Mixed, at: Date },
    [{ id: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: 7 * DAY }],
    [{ 'result.topic': 1, 'result.id': 1 }, SPARSE],
  ),

  tasks: collection(
    {
      id: String,
      type: { type: String },
      payload: Mixed,
      actor: String,
      due: Date,
      attempts: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ due: 1 }],
  ),

  intents: collection(
    {
      id: String,
      depot: String,
      actor: String,
      moves: [Mixed],
      outcomes: [Mixed],
      closed: Number,
      request: Mixed,
    },
    [{ depot: 1 }, UNIQUE],
  ),

  presence: collection(
    {
      _id: String,
      room: String,
      user: String,
      file: String,
      typing: Mixed,
      changed: Date,
      expires: Date,
    },
    [{ room: 1 }],
    [{ expires: 1 }],
  ),

  leases: collection({ id: String, holder: String, until: Date }, [{ id: 1 }, UNIQUE]),

  counters: collection({ id: String, value: Number }, [{ id: 1 }, UNIQUE]),
};
