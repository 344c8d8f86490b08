// Runs the core for one set of files and keys. The page ends the worker when they change, or to cancel.
import newBindings, { type PageSession } from "#bindings";
import type { Opening, Reply, Request } from "../messages";
import { Files } from "./files";

const PROGRESS_MILLISECONDS = 100;
const OUT_OF_MEMORY = "this is more than the browser has memory for. Use the command line, `counterfoil audit`";

/** Why the module stopped. Its memory may then be in any state, so nothing enters it again. */
let lastWords: string | undefined;
let bytesRead = 0;
let lastProgress = 0;

const reply = (message: Reply): void => postMessage(message);

function open({ module, given }: Opening, chosen: Files): PageSession {
  const host = {
    panicked: (message: string): void => void (lastWords ??= `Counterfoil has a bug: ${message}`),
    ranOutOfMemory: (): void => void (lastWords ??= OUT_OF_MEMORY),
    readFile(handle: number, position: number, buffer: Uint8Array, isProgress: boolean): number {
      const count = chosen.read(handle, position, buffer);
      if (isProgress) bytesRead += count;
      if (performance.now() - lastProgress > PROGRESS_MILLISECONDS) {
        lastProgress = performance.now();
        reply({ bytesRead });
      }
      return count;
    },
  };
  const bindings = newBindings(host, FinalizationRegistry);
  bindings.initSync({ module });
  return new bindings.PageSession(given);
}

function respond(session: PageSession, chosen: Files, request: Request): Reply {
  if (lastWords) return { problem: lastWords };
  bytesRead = 0;
  chosen.forgetPiece();
  try {
    if ("hold" in request) return { answer: chosen.hold(request.hold) };
    if ("save" in request) return { answer: session.save(JSON.stringify(request.save)) };
    return { answer: JSON.parse(session.answer(JSON.stringify(request.question))) };
  } catch (thrown) {
    // Only the core's own failures are strings, and after one it has returned as usual.
    return { problem: typeof thrown === "string" ? thrown : (lastWords ??= `Counterfoil has a bug: ${thrown}`) };
  }
}

self.onmessage = ({ data }: MessageEvent<Opening>) => {
  const chosen = new Files(data.files);
  const session = open(data, chosen);
  reply({ answer: chosen.canRead() });
  self.onmessage = ({ data }: MessageEvent<Request>) => reply(respond(session, chosen, data));
};
