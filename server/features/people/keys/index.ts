export { actorForKey, findKey, retireKeys } from './keys.ts';
export { fingerprintOf, parseKey } from './public-keys.ts';
export { HOST_KEY, type ServerKey, serverKey } from './server-keys.ts';
export { signerOf } from './signatures.ts';
