"""A marking in words."""

from bpe.display import label
from bpe.teaching.homework.mark import Marking
from bpe.teaching.homework.missing_lines import Gap
from bpe.teaching.homework.replay import Mismatch


def headline(marking: Marking) -> str:
    total, mismatch, gap = marking.total, marking.mismatch, marking.gap
    missing = gap.places[-1] + 1 - len(gap.places) if gap else 0
    whole = max(total + missing, marking.wanted or 0)  # a list may be only half written
    if mismatch:
        why = ": it is missing" if gap else ""
        return f"Merge {mismatch.number:,} of {whole:,} is the first that differs{why}."
    if slip := marking.slip:
        what = "new id" if isinstance(slip.stated, int) else "result"
        return f"Merge {slip.number:,} of {whole:,} has the right pair, but the wrong {what}."
    if marking.outcome == "right":
        return (
            f"All {total:,} merges agree with ours." if total > 1 else "The merge agrees with ours."
        )
    amount = marking.outcome.replace("-", " ")
    return f"The merges are right so far, but {total:,} of {marking.expected:,} is {amount}."


def advice(marking: Marking) -> str | None:
    """What to look at next."""
    if marking.mismatch and marking.gap:
        return _on_gap(marking, marking.mismatch, marking.gap)
    if marking.mismatch:
        return _on_mismatch(marking, marking.mismatch)
    if slip := marking.slip:
        stated, right = (
            f"[{label(each)}]" if isinstance(each, bytes) else each for each in slip[1:]
        )
        return f"It makes {right}, and the list says {stated}."
    theirs, ours = marking.first_ids
    if marking.outcome == "right" and theirs != ours:
        return f"The list gives its first new token the id {theirs}. Ours has the id {ours}."
    if marking.outcome == "too-few":
        if marking.next_count == 1:
            return "The next pair occurs only once. To stop there, set the minimum count to 2."
        return "Training should go on. Check the number of merges, and that the whole list is here."
    if marking.expected == marking.wanted and marking.outcome == "too-many":
        return "Training should have stopped sooner. The vocabulary size counts the alphabet too."
    if marking.outcome == "too-many":
        return f"The later pairs fall under the minimum count, {marking.settings.min_count:,}."
    return None


def _on_gap(marking: Marking, mismatch: Mismatch, gap: Gap) -> str:
    line = marking.reading[mismatch.number - 1][0].line
    entry = f"The entry on line {line:,}" if line else "The list's next entry"
    more = f" So {gap.size:,} merges are missing here." * (gap.size > 1)
    return (
        f"{entry} is our merge {mismatch.number + gap.size:,}.{more} Check that no line was lost."
    )


def _on_mismatch(marking: Marking, mismatch: Mismatch) -> str | None:
    other = marking.other_settings
    if other and (
        other.needs_convention or other.split != (marking.settings.splitter.name or "custom")
    ):
        return None  # the other settings say it better
    if not mismatch.ours:
        return "No pair is left by then, so training should have stopped."
    if isinstance(mismatch.unmade, int):
        return f"No earlier merge makes the id {mismatch.unmade}. Look at how new ids are numbered."
    if mismatch.unmade is not None:
        return "One part of the pair is not a token by then. Check its spelling, and the corpus."
    if not mismatch.their_count:
        return "The pair is not in the corpus by then. Is it the same corpus?"
    if marking.settings.model == "wordpiece":
        return (
            "WordPiece merges the pair with the highest score: its count over the product of its "
            "parts' counts. Look at the scores, and at how ties are settled."
        )
    if mismatch.their_count == mismatch.our_count:
        return "The two pairs tie, so look at how ties are settled."
    if mismatch.their_count > mismatch.our_count:
        return "The pair is more frequent, but these settings do not allow the token that it makes."
    return (
        "The pair is not the most frequent. Look at the counting, and count again after each merge."
    )
