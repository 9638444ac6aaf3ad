import { phrases } from './phrases';

/** Say to start the file that follows, where "use" or "see" may only point at it. */
export const runVerbs = phrases`\brun, \bexecute, 运行, 执行`;

/** Before a Python or JavaScript file, these take its interpreter as read. */
export const callVerbs = phrases`\bcall, \binvoke, 调用`;

/** Open a script's own note on what it needs. */
export const installWords = phrases`\binstall\b, \brequire(?:s|ments)\b, \bdependenc, \bprerequisite, 依赖, 安装`;

/** Mark a line as being about packages. */
export const packageWords = phrases`python, \bnode, \bpip, \buv\b, \bnpm, librar, package, module, compatibility, \bneeds\b, 库, 包, 需要`;

/** Stand for any flag or subcommand in a usage line. */
export const standInNames = phrases`
  flags?, options?, opts?, args?, params?, (?:sub)?command, cmd, action, foo, bar, x{2,9}, key, other-[\w-]{1,40}`;
