import { type Connection, Emitter, type Position, type Range, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { isLessonFile } from '../library/lessons/files';
import type { HostId } from '../rubric/hosts/ids';
import { SKILL_FILE } from '../rubric/model/markdown-files';
import type { Span } from '../rubric/span';
import { isSkillFile, kindOf, skillFileOver } from '../workspace/skills';
import { readSkillText } from '../workspace/snapshot';
import { BYTE_ORDER_MARK, type CheckedSkill, checkSkill, type ReadableSkill } from './checked-skill';
import { DiskReading } from './disk-reading';
import { Neighbours } from './neighbours';
import { findingsOn, pathInSkill } from './other-files';
import { type Fault, sideFileFaults } from './side-files';

const POLL_MS = 500;
/** No poll starts this soon after a keystroke. */
const PAUSE_MS = 300;
/** On a slow disk the polls move apart, to take at most one part in this many of the time. */
const POLL_SPACING = 50;

export interface Check {
  document: TextDocument;
  faults: Fault[];
  skill?: CheckedSkill;
  /** The skill of which the document is another Markdown file. */
  owner?: CheckedSkill;
}

/** SKILL.md or another Markdown file of a skill, in the editor. */
export interface OpenPage {
  skill: ReadableSkill;
  /** From the skill's folder, as the model of the skill names it. */
  path: string;
  rangeOf(span: Span): Range;
  offsetOf(position: Position): number;
}

export function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? URI.parse(uri).fsPath : undefined;
}

/** The client's documents, each checked at most once for each state of its text and of the disk. */
export class OpenFiles {
  readonly documents = new TextDocuments(TextDocument);
  private readonly checks = new Map<string, Check & { disk: DiskReading }>();
  private readonly neighbours = new Map<string, Neighbours>();
  private readonly showingMark = new WeakSet<TextDocument>();
  private editedAt = 0;
  private readonly outdated = new Emitter<string[]>();
  /** Fires with the documents whose findings may have changed although they were not edited. */
  readonly onOutdated = this.outdated.event;

  constructor(
    connection: Connection,
    private readonly hosts: () => readonly HostId[],
  ) {
    this.documents.onDidChangeContent(({ document }) => {
      this.checks.delete(document.uri);
      if (document.getText().startsWith(BYTE_ORDER_MARK)) this.showingMark.add(document);
      this.editedAt = performance.now();
    });
    this.documents.onDidClose(({ document }) => {
      this.checks.delete(document.uri);
      this.neighbours.delete(document.uri);
    });
    this.documents.onDidSave(() => this.lookAtDisk());
    connection.onDidChangeWatchedFiles(() => this.lookAtDisk());
    this.documents.listen(connection);
    this.poll();
  }

  /** A file as the author sees it: open in the editor, or else as it is saved. */
  documentAt(path: string): TextDocument | undefined {
    const open = this.openAt(path);
    if (open || kindOf(path) !== 'file') return open;
    return TextDocument.create(URI.file(path).toString(), '', 0, readSkillText(path).replace(/^\uFEFF/, ''));
  }

  private openAt(path: string): TextDocument | undefined {
    // Clients spell one address in several ways, so paths are compared.
    const { fsPath } = URI.file(path);
    return this.documents.all().find((document) => pathOf(document.uri) === fsPath);
  }

  isOpen(document: TextDocument): boolean {
    return this.documents.get(document.uri) === document;
  }

  check(uri: string): Check | undefined {
    this.lookAtDisk([uri]);
    const known = this.checks.get(uri);
    if (known) return known;
    const path = pathOf(uri);
    const document = path && (this.documents.get(uri) ?? this.documentAt(path));
    if (!path || !document) return undefined;
    const disk = new DiskReading((other) => this.openAt(other)?.getText());
    const isPage = /\.md$/i.test(path) && !isSkillFile(path) && !isLessonFile(path);
    const ownerPath = isPage ? skillFileOver(path) : undefined;
    const neighbours = this.neighbours.get(uri) ?? new Neighbours(ownerPath ?? path);
    const checked = (text: TextDocument | undefined, at: string): CheckedSkill | undefined =>
      text && checkSkill(text, at, { hosts: this.hosts(), disk, neighbours, showsMark: this.showingMark.has(text) });
    if (ownerPath) disk.openText(ownerPath);
    const skill = isSkillFile(path) ? checked(document, path) : undefined;
    const owner = ownerPath ? checked(this.documentAt(ownerPath), ownerPath) : undefined;
    const faults =
      skill?.findings ?? (owner ? findingsOn(owner, path) : sideFileFaults(path, document.getText(), disk));
    const check = { document, faults, skill, owner, disk };
    if (this.documents.get(uri)) {
      this.checks.set(uri, check);
      this.neighbours.set(uri, neighbours);
    }
    return check;
  }

  skill(uri: string): CheckedSkill | undefined {
    return isSkillFile(pathOf(uri) ?? '') ? this.check(uri)?.skill : undefined;
  }

  readable(uri: string): ReadableSkill | undefined {
    const skill = this.skill(uri);
    return skill?.parsed && { ...skill, parsed: skill.parsed };
  }

  page(uri: string): OpenPage | undefined {
    const own = this.readable(uri);
    if (own) return { skill: own, path: SKILL_FILE, rangeOf: own.rangeOf, offsetOf: own.offsetOf };
    const path = pathOf(uri) ?? '';
    const { owner, document } = (/\.md$/i.test(path) && this.check(uri)) || {};
    if (!owner?.parsed || !document) return undefined;
    return {
      skill: { ...owner, parsed: owner.parsed },
      path: pathInSkill(owner, path),
      rangeOf: ({ start, end }) => ({ start: document.positionAt(start), end: document.positionAt(end) }),
      offsetOf: (position) => document.offsetAt(position),
    };
  }

  forget(uris: string[] = this.documents.keys()): void {
    for (const uri of uris) this.checks.delete(uri);
    if (uris.length > 0) this.outdated.fire(uris);
  }

  private lookAtDisk(uris: string[] = [...this.checks.keys()]): void {
    this.forget(uris.filter((uri) => this.checks.get(uri)?.disk.hasChanged()));
  }

  private poll(): void {
    const start = performance.now();
    if (start - this.editedAt > PAUSE_MS) {
      this.lookAtDisk();
      this.forget([...this.neighbours].filter(([, neighbours]) => neighbours.refresh()).map(([uri]) => uri));
    }
    setTimeout(() => this.poll(), Math.max(POLL_MS, POLL_SPACING * (performance.now() - start))).unref();
  }
}
