import './styles/tokens.css';
import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { Embed } from './embed/embed.tsx';
import { startEmbed } from './embed/start-embed.ts';
import { Page } from './page/page.tsx';
import { startPage } from './page/start-page.ts';
import { keepResultsCurrent } from './store/results.ts';

const embedded = new URLSearchParams(location.search).has('embed');

keepResultsCurrent();
if (embedded) startEmbed();
else startPage();
createRoot(document.getElementById('root') as HTMLElement).render(embedded ? <Embed /> : <Page />);
