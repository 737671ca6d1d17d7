"""A vocabulary and its merges in two files, as GPT-2 first had them."""
