import { type EventReader, Reading } from '../../evaluation/runners/agents/reading';
import type { Listener, RecordReader } from './turn';

/** Passes on what a runner would keep. */
class ForwardedReading extends Reading {
  constructor(private readonly listener: Listener) {
    super();
  }

  override say(text: string): void {
    this.listener.message('assistant', text);
  }

  override call(id: string, name: string, input: unknown): void {
    this.listener.call(id, name, input);
  }

  override returned(id: string, output: string, failed: boolean): void {
    this.listener.returned(id, output, failed);
  }
}

/** A runner's reader of an agent's stream output, for such output that was saved to a file. */
export function forEvents(read: EventReader): RecordReader {
  return (record, listener) => read(Object(record), new ForwardedReading(listener));
}
