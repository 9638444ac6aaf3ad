import type { HostId } from './ids';

/** A way of writing a skill that makes some host leave it out. */
export type LoadFault =
  | 'file-name'
  | 'byte-order-mark'
  | 'carriage-returns'
  | 'no-frontmatter'
  | 'indented-fence'
  | 'indented-closing-fence'
  | 'long-closing-fence'
  | 'fence-language'
  | 'early-dashes'
  | 'invalid-yaml'
  | 'unquoted-colon'
  | 'nested-colon'
  | 'final-colon'
  | 'leading-symbol'
  | 'leading-star'
  | 'tab-indent'
  | 'unindented-wrap'
  | 'control-character'
  | 'duplicate-key'
  | 'duplicate-optional-key'
  | 'unknown-field'
  | 'no-name'
  | 'name-not-text'
  | 'name-characters'
  | 'name-not-ascii'
  | 'long-name'
  | 'name-differs'
  | 'no-description'
  | 'description-not-text'
  | 'long-description'
  | 'angle-brackets'
  | 'long-compatibility'
  | 'metadata-not-map';

/** How much room a host gives to the list of skills that the model chooses from. */
export interface Listing {
  /** One skill's description is cut after this many characters. */
  descriptionCharacters?: number;
  /** It removes whatever stands between `<` and `>` from a description. */
  stripsTags?: boolean;
  /** Fields that are added to the description before it is cut. */
  joins?: readonly string[];
  /** The whole list's share of the context window. */
  contextShare?: number;
  /** The whole list's size where the window is not known. */
  characters?: number;
}

export interface Host {
  id: HostId;
  name: string;
  /** A `gate` loads nothing by itself: what it refuses counts only for those who mean to pass it. */
  kind: 'agent' | 'gate';
  /** Folders of skills in a project, the one that wins a clash first. */
  projectFolders: readonly string[];
  /** The same, from the home folder. */
  userFolders: readonly string[];
  /** How many folders below one of those a SKILL.md may lie, where the host is known to set a limit. */
  depth?: number;
  /** A skill under a folder of one of these names is meant for this host. */
  marks: readonly string[];
  /** A folder with one of these files is a plugin or an extension for this host. */
  manifests?: readonly string[];
  /** Frontmatter fields that it reads beyond the specification's. */
  fields: readonly string[];
  drops: readonly LoadFault[];
  /** With these it keeps the skill but loses its description, so the model has no reason to choose it. */
  blindTo?: readonly LoadFault[];
  listing?: Listing;
  /** Words that it refuses in a name. */
  reservedWords?: readonly string[];
  /** Folder names that it keeps for itself. */
  reservedFolders?: readonly string[];
  /** The variable that it replaces with the skill's folder. */
  folderVariable?: string;
}
