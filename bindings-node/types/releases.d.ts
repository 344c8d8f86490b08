import type { Evidence, PublicKeys } from "./index.js";
import type { Code } from "./names.js";

/** How long after its expiry a release is still taken, since clocks differ. */
export const DEFAULT_RELEASE_CLOCK_SKEW_SECONDS: number;

/** What the gateway signed. The check holds the outer members to these types; what is inside them is as it was signed. */
export interface ParmanaRelease {
  version: 1;
  connectorId: string;
  audience: string;
  businessTransactionId: string;
  authorizationId: string;
  capability: string;
  target: string;
  parameters: Record<string, unknown>;
  policy: { name: string; version: string; contentHash?: string };
  approvedBy: { approverId: string; keyId: string; approvalId: string }[];
  issuedAt: string;
  expiresAt: string;
  /** Of newer gateways. They are signed, and not evaluated. */
  conditions?: Record<"signalKey" | "source" | "claim" | "subject" | "value" | "validUntil", unknown>[];
}

export interface VerifyParmanaReleaseOptions {
  /** Keys that cannot be used are an error in the result. */
  publicKeys: PublicKeys;
  /** This endpoint's URL, exactly as it is registered with the gateway. */
  audience: string;
  /** Asked once, and only if every check has passed. Any answer but a boolean rejects the call. */
  isAlreadyExecuted: (businessTransactionId: string) => boolean | PromiseLike<boolean>;
  /** Without it, the clock is read. */
  now?: Date | undefined;
  clockSkewSeconds?: number | undefined;
}

export type ParmanaReleaseVerification =
  | {
      valid: true;
      /** A new object of what was signed. Act on this, and not on the body. */
      release: ParmanaRelease;
      /** The callback's answer. If it is true, do not act again. */
      alreadyExecuted: boolean;
      /** Empty. */
      errors: string[];
    }
  | {
      valid: false;
      /** Every failure: of shape, then of the signature, the audience and the expiry. */
      errors: string[];
      /** The code of each of `errors`. */
      codes: Code[];
    };

/** Checks a request from the gateway, `{release, signature}`, before an endpoint acts on it. */
export function verifyParmanaRelease(
  body: Evidence,
  options: VerifyParmanaReleaseOptions,
): Promise<ParmanaReleaseVerification>;
