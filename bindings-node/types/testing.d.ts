import type { ParmanaRelease } from "./releases.js";

/** What an agent asks for, and how its evidence is to turn out. */
export interface Request {
  action?: string | undefined;
  target?: string | undefined;
  parameters?: Record<string, unknown> | undefined;
  caller?: string | undefined;
  /** By default, now. */
  time?: Date | string | undefined;
  /** The Trust Record is signed with ML-DSA-65 too. */
  hybrid?: boolean | undefined;
  /** The policy relies on a person's approval. */
  approved?: boolean | undefined;
  /** The target is changed after signing. */
  tampered?: boolean | undefined;
  /** The release was issued an hour before `time`. */
  expired?: boolean | undefined;
  /** The gateway signs with its next keys, which only `publicKeysAfterRotation` has. */
  rotated?: boolean | undefined;
}

/** Parsed JSON, which a test may read or change. */
export type Item = Record<string, any>;

/** A make-believe gateway. Its keys are fresh, unless it is given a seed. Trust them only in tests. */
export class Gateway {
  constructor(seed?: string | number);
  readonly publicKeys: Record<string, string>;
  readonly publicKeysAfterRotation: Record<string, string[]>;
  readonly approverKeys: { approverId: string; keyId: string; publicKeyPem: string }[];
  readonly policies: { name: string; version: string; content: Item }[];
  /** The Trust Record of a request that was allowed and carried out. */
  record(request?: Omit<Request, "expired">): Item;
  /** The Refusal Record of a request that the policy rejected. */
  refusal(request?: Omit<Request, "hybrid" | "approved" | "expired">): Item;
  /** The body that the gateway posts to the endpoint at `audience`. It expires a minute after `time`. */
  release(audience: string, request?: Omit<Request, "hybrid">): { release: ParmanaRelease; signature: Item };
  /** Every item of `count` allowed transactions, for an audit. Only the last Trust Record is `tampered`. */
  history(count: number, request?: Omit<Request, "expired">): Item[];
}
