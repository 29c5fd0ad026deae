export { abortable } from "./abortable.js";
export { checkWholeNumber } from "./check-whole-number.js";
export { lockFolder } from "./files/lock-folder.js";
export { requireOwnFile } from "./files/own-file.js";
export { readVersionedJson } from "./files/read-versioned-json.js";
export { inCache, rememberIn, warnOfUnsavedCache } from "./files/remember.js";
export { explainWriteFailure, writeAtomically } from "./files/write-atomically.js";
export { hashOf } from "./hash-of.js";
export { proxiedFetch } from "./http/proxied-fetch.js";
export {
  ConnectionError,
  type RequestOptions,
  request,
  requestText,
  secondsAskedFor,
  type TextReply,
} from "./http/request.js";
export { withoutSecrets } from "./http/without-secrets.js";
export { InputError } from "./input-error.js";
export { byName, checkGiven, describeOption, omit, pick, refuseUnknown } from "./options/given-options.js";
export { nearestName } from "./options/nearest-name.js";
export { type OptionShape, type OptionValues, option } from "./options/option.js";
export { parseOptions } from "./options/parse-options.js";
export { parseJson } from "./parse-json.js";
export { type Dice, shakeDice, splitMixDice } from "./random/dice.js";
export { type Random, randomStream, shuffled } from "./random/random-stream.js";
export {
  changeInterval,
  crossedInterval,
  type Estimate,
  isShare,
  meanInterval,
  shareInterval,
} from "./statistics/intervals.js";
export { groupBy, mean, sum } from "./statistics/lists.js";
export type { Message, Passage, Teacher, Tool, ToolCall } from "./types.js";
export { withinTime } from "./within-time.js";
export { yieldToEventLoop } from "./yield-to-event-loop.js";
