// The reader's own choice of light or dark, which the page and the manual share.

import { tryStorage } from "./storage";

const THEME_KEY = "bpe-playground:theme";

export const storedTheme = () =>
  tryStorage("localStorage", (storage) => storage.getItem(THEME_KEY));

export const storeTheme = (theme: string) =>
  tryStorage("localStorage", (storage) => storage.setItem(THEME_KEY, theme));
