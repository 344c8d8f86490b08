import { useEffect, useState } from "preact/hooks";
import type { Answers, Question } from "../views";
import type { Session } from "./session";

/** Long enough that a word is asked about once, and not at each letter. */
const PAUSE_MILLISECONDS = 150;

interface Answered<Asked extends Question> {
  /** The question that `answer` or `problem` belongs to. */
  asked?: Asked;
  answer?: Answers[Asked["ask"]];
  problem?: string;
  /** Otherwise they belong to an earlier question. */
  isCurrent: boolean;
}

/** Asks the question, and asks again whenever it changes. */
export function useAnswer<Asked extends Question>(session: Session, question: Asked): Answered<Asked> {
  const wording = JSON.stringify(question);
  const [latest, setLatest] = useState<Omit<Answered<Asked>, "isCurrent">>({});
  useEffect(() => {
    const asked: Asked = JSON.parse(wording);
    const ask = (): Promise<void> =>
      session.ask(asked).then(
        (answer) => setLatest({ asked, answer }),
        (error: Error) => setLatest({ asked, problem: error.message }),
      );
    const timer = setTimeout(ask, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [session, wording]);
  return { ...latest, isCurrent: JSON.stringify(latest.asked) === wording };
}
