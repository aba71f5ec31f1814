// Unknown keys are ignored, so that scripts can send more than a call takes. That must not happen
// to one that asks for less access: the caller would believe in a limit that is not there.

const CLOSING =
  /^(is)?(priva(te|cy)|confidential|internal|restrict.*|hidden|readonly|disabled|locked|paused|archived|protected(branches)?|require[ds]?(login|auth)|(login|auth)required|(read|writ|view)ers?|visib(ility|leto)|audience|(read|write)?access(level)?|acl|permissions?|allowed.*|expir.*|ttl|lifetime|valid(until|for)|maxuses)$/;

/** These keys limit access when they are false. */
const OPENING =
  /^(is|allow|can)?(public|shared|visible|anonymous|visitors|guests|read|write|writable|push)$/;

/** These keys limit access only in a call that grants some. Elsewhere they are descriptions. */
const SCOPING =
  /^(scopes?|limits?|roles?|depots?|repos?|repositor(y|ies)|projects?|branch(es)?|paths?|users|groups?|members|owners|ips?|days|hours|until|maxage|duration)$/;

function isOff(value: unknown): boolean {
  return /^(false|0|no|off)$/i.test(String(value));
}

/** A key without letter case and separators. */
export function bareKey(key: string): string {
  return key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether a key, with this value, asks for less access than there would be without it. */
export function asksForLess(key: string, value: unknown, grantsAccess = false): boolean {
  const name = bareKey(key);
  if (value === null || value === '') return false;
  if (OPENING.test(name)) return isOff(value);
  return (CLOSING.test(name) || (grantsAccess && SCOPING.test(name))) && !isOff(value);
}
