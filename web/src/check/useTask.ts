import { useCallback, useRef, useState } from "preact/hooks";

export interface Task<Answer> {
  isRunning: boolean;
  answer?: Answer;
  problem?: string;
  /** Forgets the earlier work and its answer, and awaits this work, if any. */
  start(work?: Promise<Answer>): void;
}

export function useTask<Answer>(): Task<Answer> {
  const [state, setState] = useState<Omit<Task<Answer>, "start">>({ isRunning: false });
  const latestRef = useRef<Promise<Answer> | undefined>(undefined);
  const start = useCallback((work?: Promise<Answer>): void => {
    latestRef.current = work;
    setState({ isRunning: work !== undefined });
    work?.then(
      (answer) => latestRef.current === work && setState({ isRunning: false, answer }),
      (error: Error) => latestRef.current === work && setState({ isRunning: false, problem: error.message }),
    );
  }, []);
  return { ...state, start };
}
