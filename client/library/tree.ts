import {
  CancellationError,
  type CancellationToken,
  CancellationTokenSource,
  type Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  type ViewBadge,
  window,
} from 'vscode';
import { messageOf } from '../command';
import { plainText } from '../escaping';

/** A line of a view. Commands in its menus are given the row. */
export interface Row<Item = unknown> extends Pick<TreeItem, 'description' | 'contextValue' | 'command'> {
  /** Unique among its siblings, so that what is open and selected stays so. */
  key: string;
  label: string;
  /** Plain text. */
  tooltip?: string;
  /** A codicon, and a theme colour. */
  icon?: [string, string?];
  children?: Row[];
  expanded?: boolean;
  subject?: Item;
}

/** What a view shows beside its rows. */
interface Heading {
  summary?: string;
  badge?: ViewBadge;
  message?: string;
}

/** Gives a view's rows through `show`, once or in ever fuller versions. */
export type Scan = (show: (rows: Row[], heading?: Heading) => void, token: CancellationToken) => Promise<void>;

const QUIET_MS = 700;

/** A view that scans only while it or its badge is in sight, one scan at a time, and only once changes have died down. */
export class ScannedTree implements TreeDataProvider<Row>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: TreeView<Row>;
  private readonly ending = new CancellationTokenSource();
  private readonly ids = new WeakMap<Row, string>();
  private rows: Row[] | undefined;
  private isOutdated = true;
  private isScanning = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly viewId: string,
    private readonly scan: Scan,
  ) {
    this.view = window.createTreeView(viewId, { treeDataProvider: this, showCollapseAll: true });
    this.view.onDidChangeVisibility(() => this.catchUp());
  }

  getTreeItem(row: Row): TreeItem {
    const { label, description, tooltip, icon, children, expanded, contextValue, command } = row;
    const { None, Expanded, Collapsed } = TreeItemCollapsibleState;
    const item = new TreeItem(label, children?.length ? (expanded ? Expanded : Collapsed) : None);
    const iconPath = icon && new ThemeIcon(icon[0], icon[1] ? new ThemeColor(icon[1]) : undefined);
    const accessibilityInformation = { label: [label, description, tooltip].filter(Boolean).join(', ') };
    return Object.assign(item, {
      id: this.ids.get(row),
      description,
      tooltip,
      iconPath,
      contextValue,
      command,
      accessibilityInformation,
    });
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    // Waiting for the first rows keeps the words for an empty view from showing too early.
    if (!this.rows) {
      await new Promise<void>((resolve) => {
        const listener = this.changed.event(() => resolve(void listener.dispose()));
        void this.catchUp(true);
      });
    }
    const rows = (parent ? parent.children : this.rows) ?? [];
    for (const row of rows) this.ids.set(row, `${parent ? this.ids.get(parent) : ''}\n${row.key}`);
    return rows;
  }

  /** Something that the view shows may have changed. */
  outdate(): void {
    this.isOutdated = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.catchUp(), QUIET_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.ending.cancel();
    this.view.dispose();
  }

  private show(rows: Row[], { summary, badge, message }: Heading = {}): void {
    this.rows = rows;
    this.view.description = summary;
    this.view.badge = badge;
    this.view.message = message;
    this.changed.fire();
  }

  private async catchUp(isWanted = this.view.visible || this.view.badge !== undefined): Promise<void> {
    if (!this.isOutdated || this.isScanning || !isWanted) return;
    [this.isOutdated, this.isScanning] = [false, true];
    try {
      await window.withProgress({ location: { viewId: this.viewId } }, () =>
        this.scan((rows, heading) => this.show(rows, heading), this.ending.token),
      );
    } catch (error) {
      if (error instanceof CancellationError) return;
      this.show([], { message: plainText(messageOf(error)) });
    } finally {
      this.isScanning = false;
    }
    if (this.isOutdated) this.outdate();
  }
}

/** A row over others, or none where there are none. */
export function group(row: Omit<Row, 'children' | 'description'>, children: Row[]): Row[] {
  return children.length > 0 ? [{ ...row, description: String(children.length), children }] : [];
}
