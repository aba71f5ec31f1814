import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import '@mantine/core/styles.layer.css';
import './app/global.css';
import { mountApp } from './app/first-screen/mount.tsx';
import { startInBrowser } from './app/start.ts';

startInBrowser();
void mountApp();
