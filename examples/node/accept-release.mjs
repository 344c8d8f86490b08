// An endpoint that books each refund that the gateway releases at most once. Each refund is a file in a folder.
import { readFile, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { verifyParmanaRelease } from "counterfoil";

const MAX_BODY_BYTES = 1 << 20;

/**
 * @typedef {object} Settings
 * @property {import("counterfoil").PublicKeys} publicKeys
 * @property {string} audience this endpoint's URL, as it is registered with the gateway
 * @property {string} folder which any number of processes may share
 */

/** @param {Settings} settings */
export function createEndpoint(settings) {
  return createServer(async (request, response) => {
    const [status, answer] = await accept(request, settings).catch((error) => {
      console.error(error);
      return /** @type {const} */ ([500, {}]);
    });
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(answer));
  });
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @param {Settings} settings
 * @returns {Promise<[number, object]>}
 */
async function accept(request, { publicKeys, audience, folder }) {
  const body = await readBody(request);
  if (!body) return [413, { errors: [`a body has at most ${MAX_BODY_BYTES} bytes`] }];
  /** @param {string} transactionId which the gateway's caller chose, so it is no name for a file as it stands */
  const fileOf = (transactionId) => join(folder, Buffer.from(transactionId).toString("hex"));
  const isAlreadyExecuted = async (/** @type {string} */ transactionId) => !(await claim(fileOf(transactionId)));

  const checked = await verifyParmanaRelease(body, { publicKeys, audience, isAlreadyExecuted });
  if (!checked.valid) return [403, { errors: checked.errors, codes: checked.codes }];
  const { businessTransactionId, target, parameters } = checked.release;
  const file = fileOf(businessTransactionId);
  if (!checked.alreadyExecuted) {
    await writeFile(`${file}.unfinished`, JSON.stringify({ target, parameters }));
    await rename(`${file}.unfinished`, file);
  }
  // The gateway sends a release again after a timeout, so a repeat gets the first one's result.
  const refund = await readFile(file, "utf8");
  if (!refund) return [409, { errors: ["this refund was begun, and has not been finished"] }];
  return [200, { refund: JSON.parse(refund), repeat: checked.alreadyExecuted }];
}

/**
 * One step asks and records. After a look for the file, two requests that came together could both go on.
 * @param {string} file
 */
async function claim(file) {
  try {
    await writeFile(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EEXIST") return false;
    throw error;
  }
}

/**
 * The bytes as received: parsing them here would hide a member that is named twice.
 * @param {import("node:http").IncomingMessage} request
 */
async function readBody(request) {
  const chunks = [];
  let length = 0;
  for await (const chunk of request) {
    if ((length += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  return length <= MAX_BODY_BYTES ? Buffer.concat(chunks) : undefined;
}
