import { atifEvents } from '../../workspace/atif';
import { type RecordReader, type Transcript, turnsIn } from './turn';

/** The format has no field for a failure, so most trajectories keep only the words that the host showed its model. */
const FAILED = /^(?:Exit code:?|Process exited with code|\[exit_code\]) -?[1-9]|^\[error\] /im;

/** A whole trajectory in the Agent Trajectory Interchange Format. */
export const readAtifRecord: RecordReader = (record, listener) => {
  const events = atifEvents(record);
  for (const event of events ?? []) {
    if (event.role === 'tool') {
      listener.call('', event.name, event.input);
      listener.returned('', event.output, event.failed || FAILED.test(event.output));
    } else listener.message(event.role, event.text, event.at);
  }
  return events !== undefined;
};

export function atifTranscript(records: unknown[]): Transcript {
  return { format: 'atif', turns: turnsIn(records, readAtifRecord) };
}
