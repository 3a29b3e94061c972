// The parts of JupyterLab's types that the extension uses.

interface Signal<T> {
  connect(slot: (sender: unknown, args: T) => void): void;
}

export interface Content {
  data?: Record<string, string>;
  transient?: { display_id?: string };
  code?: string;
  stop_on_error?: boolean;
  execution_state?: string;
}

export interface Message {
  header: { msg_id: string; msg_type: string };
  parent_header: { msg_id?: string };
  metadata: { cellId?: string };
  content: Content;
}

export interface Future {
  msg: Message;
  isDisposed: boolean;
  dispose(): void;
}

export interface Kernel {
  id: string;
  name: string;
  anyMessage: Signal<{ msg: Message }>;
  statusChanged: Signal<string>;
  connectionStatusChanged: Signal<string>;
  requestExecute(...args: unknown[]): Future;
  interrupt(): Promise<void>;
  _sendMessage(message: Message): void;
}

export interface Outputs {
  length: number;
  clear(): void;
  add(output: object): void;
  set(index: number, output: object): void;
  get(index: number): { data: Record<string, unknown> };
}

export interface Cell {
  model: { id: string; type: string; trusted: boolean; executionState: string; outputs: Outputs; sharedModel: { getSource(): string } };
}

export interface Notebook {
  content: { widgets: Cell[] };
  model: { sharedModel: { addCell(cell: object): void } };
  context: { ready: Promise<void> };
  sessionContext: { kernelChanged: Signal<{ newValue: Kernel | null }> };
}

export interface HTMLViewer {
  node: HTMLElement;
  context: { path: string };
}

export interface Lab {
  commands: { execute(command: string, args: object): Promise<unknown> };
  docRegistry: { addWidgetExtension<T>(factory: string, extension: { createNew(widget: T): object }): void };
  serviceManager: { kernels: { refreshRunning(): Promise<void>; findById(id: string): Promise<{ execution_state?: string } | undefined> } };
}
