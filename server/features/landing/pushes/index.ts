export { updateFollowers } from './followers.ts';
export { gitRouter } from './git-router.ts';
export { judgeOf } from './judge.ts';
export { receivePush } from './receive-push.ts';
