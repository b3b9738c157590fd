"""What a table makes public outside its journal. Each is sent under the table's lock."""

from django.dispatch import Signal

page_shown = Signal()
"""With `page`, which the whole table may now read."""
page_withdrawn = Signal()
"""With `page`, which the whole table may no longer read."""
summary_shared = Signal()
"""With `seance`, whose summary the GM has just given to the players."""
