import { DEV } from "./dev.js";
import { TEST_CHALLENGE } from "./test-challenge.js";
import { TEST_NORMAL } from "./test-normal.js";
import { TRAIN } from "./train.js";

export const SPLITS = {
  train: TRAIN,
  dev: DEV,
  "test-normal": TEST_NORMAL,
  "test-challenge": TEST_CHALLENGE,
};
