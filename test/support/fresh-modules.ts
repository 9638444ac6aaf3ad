import { afterAll, vi } from 'vitest';

// Unit test files share a worker, so that packages load once. Our own modules hold state, and start anew for each file.
vi.resetModules();
afterAll(() => void vi.useRealTimers().unstubAllGlobals().unstubAllEnvs());
