export interface HubModel {
  /** `owner/name` */
  name: string;
  /** A branch, a tag or a commit. */
  revision: string;
}

// No part starts with a dot, so neither half can lead out of the cache folder.
const PART = String.raw`\w[\w.-]*`;
const HUB_MODEL = new RegExp(`^(${PART}(?:/${PART})?)(?:@(${PART}(?:/${PART})*))?$`);

/** Reads `name` or `name@revision`. What can only be a path, such as `./model`, gives `undefined`. */
export function parseHubModel(text: string): HubModel | undefined {
  const [, name, revision = "main"] = HUB_MODEL.exec(text) ?? [];
  return name === undefined ? undefined : { name, revision };
}

export function isCommit(revision: string): boolean {
  return /^[0-9a-f]{40}$/.test(revision);
}
