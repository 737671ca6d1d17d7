"""Translates regular expressions: for the standard `re`, and between other tools' engines."""
