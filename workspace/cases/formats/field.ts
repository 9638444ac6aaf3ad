import * as z from 'zod';
import { bodyOf, type DataText, type Path } from '../data-text';
import { filledText, isObject, listOf } from '../written';

const optionalText = z.string().optional();
const texts = listOf(filledText);
const number = z.coerce.number().min(0).optional();
const flag = z.boolean().optional();

const childOf = (parent: unknown, key: string | number): unknown =>
  typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;

/** A value in a case file. It knows its place, for faults, and which of its keys nobody has asked for. */
export class Field {
  private readonly asked = new Set<string | number>();

  constructor(
    readonly data: DataText,
    readonly at: Path = [],
    readonly value: unknown = data.value,
  ) {}

  get key(): string {
    return String(this.at.at(-1) ?? '');
  }

  get isGiven(): boolean {
    const { value } = this;
    return value != null && value !== '' && (typeof value !== 'object' || Object.keys(value).length > 0);
  }

  /** With its numbers as numbers. In `value` they are the text that was typed. */
  get json(): unknown {
    return this.at.reduce(childOf, this.data.json);
  }

  /** The first of these keys that is written, or else the first. */
  get(...keys: [string, ...string[]]): Field {
    for (const key of keys) this.asked.add(key);
    return this.child(keys.find((key) => childOf(this.value, key) != null) ?? keys[0]);
  }

  /** The text below a Markdown file's frontmatter. */
  bodyField(): Field {
    return new Field(this.data, [], bodyOf(this.data.text));
  }

  /** An object that is passed on as data, such as a tool's arguments. */
  object(): Record<string, unknown> | undefined {
    const { json } = this;
    return isObject(json) ? json : undefined;
  }

  or(other: Field): Field {
    return this.value == null ? other : this;
  }

  /** A list may be left out, or be written as its only item. */
  items(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.child(index));
    return this.value == null ? [] : [this];
  }

  entries(): Field[] {
    return Object.keys(isObject(this.value) ? this.value : {}).map((key) => this.get(key));
  }

  unread(): Field[] {
    const keys = Object.keys(isObject(this.value) ? this.value : {}).filter((key) => !this.asked.has(key));
    return keys.map((key) => this.child(key)).filter(({ isGiven }) => isGiven);
  }

  read<Value>(schema: z.ZodType<Value>): Value | undefined {
    return this.data.read(schema, this.value ?? undefined, this.at);
  }

  /** Text that must be there. Empty once its fault is reported. */
  text(): string {
    return this.read(filledText) ?? '';
  }

  optionalText(): string | undefined {
    return this.read(optionalText);
  }

  texts(): string[] {
    return this.read(texts) ?? [];
  }

  number(): number | undefined {
    return this.read(number);
  }

  flag(): boolean | undefined {
    return this.read(flag);
  }

  fault(message: string): undefined {
    this.data.report(this.at, message);
  }

  private child(key: string | number): Field {
    return new Field(this.data, [...this.at, key], childOf(this.value, key) ?? null);
  }
}
