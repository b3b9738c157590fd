"""What a table makes public outside its journal. Each is sent under the table's lock."""

from django.dispatch import Signal

page_shown = Signal()
"""With `page`, which the whole table may now read."""
page_withdrawn = Signal()
"""With `page`, which the whole table may no longer read."""
summary_shared = Signal()
"""With `seance`, whose summary the GM has just given to the players."""
seance_ended = Signal()
"""With `table_id`, once the entry that ends a séance is written, or is brought back."""
story_revised = Signal()
"""With `table_id`, after an undo or a change of readers that may alter a past séance's draft."""
facts_wanted = Signal()
"""With `table` and a séance's `number`. The answer is what an archive keeps of its draft."""
