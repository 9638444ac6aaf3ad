import { cpSync } from 'node:fs';

cpSync('docs', 'public', { recursive: true });
console.log('Copied docs/ to public/.');
