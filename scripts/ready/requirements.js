const OLDEST_NODE = { major: 20, minor: 19 };

/**
 * @param {string} version
 * @returns {string | null} what is wrong with that version of Node, if anything
 */
export function nodeProblem(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > OLDEST_NODE.major || (major === OLDEST_NODE.major && minor >= OLDEST_NODE.minor)) {
    return null;
  }
  return `Waggle needs Node ${OLDEST_NODE.major}.${OLDEST_NODE.minor} or later, and this is ${version}.`;
}

/** @returns {void} */
export function checkNode() {
  const problem = nodeProblem(process.versions.node);
  if (problem === null) return;
  console.error(problem);
  process.exit(1);
}
