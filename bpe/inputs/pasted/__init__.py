"""What people type and paste: ids, numbers, word counts, special tokens and lists of merges."""
