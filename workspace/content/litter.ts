const LITTER = [
  // Vim's swap files, and the file with which it tests a folder.
  /^\..*\.s[uvw][a-z]$(?<!\.svg)|\.sw[opx]$|^4913$/,
  // Backups by Vim, Emacs, nano, sed, patch and git.
  /~$|\.(bak|orig|rej|save)(\.?\d+)?$/i,
  // Auto-saves and locks of Emacs, LibreOffice and Microsoft Office.
  /^#.*#$|^\.#|^\.~lock\.|^~\$/,
  // Saves in progress.
  /\.(tmp|crswap|vsctmp|kate-swp)$|___jb_\w+___$|^\.goutputstream-/i,
  // File managers.
  /^(\.DS_Store|Thumbs\.db|desktop\.ini|\._.*)$/i,
];

/** Whether an editor or the system leaves a file of this name beside the author's own. */
export function isTemporaryFile(name: string): boolean {
  return LITTER.some((pattern) => pattern.test(name));
}
