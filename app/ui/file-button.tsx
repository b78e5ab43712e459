import type { ReactNode } from 'react';

interface Props {
  label: string;
  className?: string;
  onChoose: (files: File[]) => void;
}

export function FileButton({ label, className = '', onChoose }: Props): ReactNode {
  return (
    <label className={`button ${className}`}>
      {label}
      <input
        type="file"
        multiple
        className="visually-hidden"
        onChange={({ currentTarget }) => {
          onChoose([...(currentTarget.files ?? [])]);
          // Otherwise choosing the same file again, once it has been edited, would be no change.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
