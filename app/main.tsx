import './styles/tokens.css';
import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { startEmbed } from './embed/start-embed.ts';
import { Page } from './page/page.tsx';
import { startPage } from './page/start-page.ts';
import { keepResultsCurrent } from './store/results.ts';

const root = createRoot(document.getElementById('root') as HTMLElement);

keepResultsCurrent();
if (new URLSearchParams(location.search).has('embed')) {
  startEmbed();
  import('./embed/embed.tsx').then(({ Embed }) => root.render(<Embed />));
} else {
  startPage();
  root.render(<Page />);
}
