import { useEffect } from 'react';
import { openDialog } from '../store/edit.ts';

export function StringMapDialog({ onClose }: { onClose: () => void }): null {
  useEffect(() => {
    openDialog({ name: 'string-map' });
    onClose();
  }, [onClose]);
  return null;
}
