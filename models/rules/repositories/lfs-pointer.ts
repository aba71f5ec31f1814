// Git LFS pointers, read as leniently as git-lfs reads them.

/** What a pointer names: the SHA-256 of a file's bytes, and how many they are. */
export interface LargeFile {
  oid: string;
  size: number;
}

export interface LfsPointer extends LargeFile {
  /** Only the client's own filters can decode such a pointer's object. */
  hasExtensions: boolean;
}

/** A file of any other size is no pointer, and need not be read to tell. */
export const POINTER_BYTES = { min: 114, max: 1023 };

const CURRENT_VERSION = 'https://git-lfs.github.com/spec/v1';
export const POINTER_VERSIONS = [
  CURRENT_VERSION,
  'https://hawser.github.com/spec/v1',
  'http://git-media.io/v/2',
];

const FIELDS = /^version (\S+)\noid sha256:([0-9a-f]{64})\nsize \+?(\d+)$/;
const EXTENSION = /^ext-\d-\w\S* sha256:[0-9a-f]{64}\n/gm;
/** `trim` would also drop a BOM, which git-lfs does not. */
const OUTER_SPACE = /^\p{White_Space}+|\p{White_Space}+$/gu;

export function parseLfsPointer(text: string): LfsPointer | null {
  if (text.length > POINTER_BYTES.max) return null;
  const lines = text.replace(OUTER_SPACE, '').replace(/(\r?\n)+/g, '\n');
  const fields = lines.replace(EXTENSION, '');
  const [, version = '', oid, size] = FIELDS.exec(fields) ?? [];
  if (!oid || !POINTER_VERSIONS.includes(version)) return null;
  if (!Number.isSafeInteger(Number(size))) return null;
  return { oid, size: Number(size), hasExtensions: fields !== lines };
}

/** The standard form, which git-lfs writes. */
export function formatLfsPointer({ oid, size }: LargeFile, version = CURRENT_VERSION): string {
  return `version ${version}\noid sha256:${oid}\nsize ${size}\n`;
}
