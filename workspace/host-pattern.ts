import * as z from 'zod';

const LABEL = '[a-z0-9_-]+';
const NAME = `${LABEL}(\\.${LABEL})*`;
const SUBDOMAINS = `\\*(\\.${LABEL}){2,}`;
const IPV6 = '\\[[0-9a-f:]+\\]';

/** A host that a sandbox may reach: `api.example.com`, `*.example.com` or `localhost:8080`. */
export const hostPattern = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    new RegExp(`^(${NAME}|${SUBDOMAINS}|${IPV6})(:\\d{1,5})?$`),
    'must be a host such as api.example.com or *.example.com, with no scheme or path',
  );
