import type { Signal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { siteAddress } from "../site";
import { Icon, type IconName } from "./Icon";

type ButtonProps = ComponentProps<"button"> & { icon?: IconName };

let lastClicked: EventTarget | null = null;

/** The first click of a double click may put another button under the pointer. That one ignores it. */
export function Button({ icon, children, onClick, ...rest }: ButtonProps) {
  const click: typeof onClick = (event) => {
    if (event.detail > 1 && event.currentTarget !== lastClicked) return;
    lastClicked = event.currentTarget;
    onClick?.(event);
  };
  return (
    <button type="button" {...rest} onClick={click}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export const IconButton = ({ label, ...rest }: ButtonProps & { label: string }) => (
  <Button class="square" aria-label={label} title={label} {...rest} />
);

export const CloseButton = (props: ButtonProps & { label: string }) => (
  <IconButton class="square close" icon="close" {...props} />
);

/** Props for a button on which a double click, or a key that is held down, is a single press. */
export const onePress = (action: () => void) => ({
  onClick: (event: MouseEvent) => event.detail <= 1 && action(),
  onKeyDown: (event: KeyboardEvent) =>
    event.repeat && event.key === "Enter" && event.preventDefault(),
});

interface FileProps {
  onFiles: (files: File[]) => void;
  testId: string;
  isFolder?: boolean;
  children: ComponentChildren;
}

export function FileButton({ onFiles, testId, isFolder, children }: FileProps) {
  const take = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or the same file could not be chosen twice
    if (files.length) onFiles(files);
  };
  return (
    <label class="button file">
      <Icon name="open" />
      {children}
      <input
        type="file"
        multiple
        {...(isFolder && { webkitdirectory: true })}
        data-testid={testId}
        onChange={(e) => take(e.currentTarget)}
      />
    </label>
  );
}

interface CheckProps {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export const Checkbox = ({ onChange, children, ...rest }: CheckProps) => (
  <label class="check">
    <input type="checkbox" {...rest} onChange={(e) => onChange(e.currentTarget.checked)} />
    {children}
  </label>
);

/** A handler that stores its argument in `target`. */
export const into =
  <T,>(target: Signal<T>) =>
  (value: T) => {
    target.value = value;
  };

/** Props for a field or a menu that shows `target` and changes it. */
export const bound = <T,>(target: Signal<T>) => ({ value: target.value, onChange: into(target) });

export const Toggle = ({ of, children }: { of: Signal<boolean>; children: ComponentChildren }) => (
  <Checkbox checked={of.value} onChange={into(of)}>
    {children}
  </Checkbox>
);

interface Choice<T extends string> {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange: (value: T) => void;
}

export function Select<T extends string>(props: Choice<T> & { part?: string }) {
  const { label, value, options, onChange, part } = props;
  return (
    <label class="field" data-part={part}>
      <span>{label}</span>
      <select value={value} onChange={(e) => onChange(e.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segmented<T extends string>({ label, value, options, onChange }: Choice<T>) {
  return (
    <fieldset class="segmented" aria-label={label}>
      {Object.entries<string>(options).map(([key, name]) => (
        <Button key={key} aria-pressed={key === value} onClick={() => onChange(key as T)}>
          {name}
        </Button>
      ))}
    </fieldset>
  );
}

/** What is typed here is data: no browser or keyboard may mend it, or send it to be checked. */
export const VERBATIM = {
  spellcheck: false,
  autocapitalize: "off",
  autocomplete: "off",
  autoCorrect: "off",
} as const;

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onEnter?: () => void;
  /** Makes it a text area. */
  rows?: number;
  placeholder?: string;
  inputMode?: "numeric" | "decimal" | "search";
  testId?: string;
  /** The name by which a lesson points at it. */
  part?: string;
  invalid?: boolean;
  readOnly?: boolean;
}

export function TextField(props: FieldProps) {
  const { label, onChange, onEnter, rows, testId, part, invalid, ...rest } = props;
  const shared = {
    ...VERBATIM,
    ...rest,
    "data-testid": testId,
    "aria-invalid": invalid,
    onInput: (e: { currentTarget: { value: string } }) => onChange(e.currentTarget.value),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is the control
    <label class="field" data-part={part}>
      <span>{label}</span>
      {rows ? (
        <textarea {...shared} rows={rows} dir="auto" />
      ) : (
        <input {...shared} type="text" onKeyDown={(e) => e.key === "Enter" && onEnter?.()} />
      )}
    </label>
  );
}

/** A page of this site. It opens in a new tab, so the work stays where it is. */
export const SiteLink = ({ to, children }: { to: string; children: string }) => (
  <a href={siteAddress(to)} target="_blank" rel="noopener">
    {children}
  </a>
);
