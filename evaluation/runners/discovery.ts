import { findProgram } from '../../workspace/command-line';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { AGENTS, type AgentName } from './agents/names';
import { addressOf } from './built-in/address';
import { ModelServer } from './built-in/server';

export interface FoundRunner {
  label: string;
  detail: string;
  choice: RunnerChoice;
}

/** The default ports of Ollama, llama.cpp and LM Studio. */
const LOCAL_SERVERS = ['http://127.0.0.1:11434/v1', 'http://127.0.0.1:8080/v1', 'http://127.0.0.1:1234/v1'];
const PATIENCE_MS = 5000;

/** No key is sent: whatever listens on such a port may be no model server at all. */
async function modelsAt(place: string): Promise<FoundRunner[]> {
  const address = { ...addressOf(place, undefined, []), key: undefined };
  const { baseUrl } = address;
  const models = await new ModelServer(address).models(AbortSignal.timeout(PATIENCE_MS)).catch(() => []);
  return models.map((model) => ({ label: model, detail: baseUrl, choice: { name: 'model', baseUrl, model } }));
}

function agentOnPath(name: AgentName): FoundRunner[] {
  const program = findProgram(name);
  return program ? [{ label: AGENTS[name].title, detail: program, choice: { name } }] : [];
}

/** Agents on PATH and models on loopback, or those of the list in SKILLGAUGE_DISCOVER. It starts no program. */
export async function discoverRunners(): Promise<FoundRunner[]> {
  const places = process.env.SKILLGAUGE_DISCOVER?.split(/[\s,]+/).filter(Boolean) ?? [
    ...Object.keys(AGENTS),
    ...LOCAL_SERVERS,
  ];
  const found = places.map((place) =>
    Object.hasOwn(AGENTS, place) ? agentOnPath(place as AgentName) : modelsAt(place),
  );
  return (await Promise.all(found)).flat();
}
