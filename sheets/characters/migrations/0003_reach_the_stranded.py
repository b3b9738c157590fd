"""Release 1 kept no trace of a departure. This brings what it stranded back within reach."""

from typing import Any

from django.db import migrations


def name_the_absent(apps: Any, editor: Any) -> None:
    """So that the GM's notes on a character that has left show on the members' page."""
    notes = apps.get_model("characters", "Note").objects
    for note in notes.filter(kind="mj", character__isnull=False).select_related("character"):
        if note.character.table_id != note.table_id:
            notes.filter(pk=note.pk).update(subject=note.character.name)


def keep_guests_seats(apps: Any, editor: Any) -> None:
    """A guest who lost their seat can be given it back, for thirty days from the upgrade."""
    tables = apps.get_model("tables", "Table").objects.values("pk")
    guests = apps.get_model("accounts", "User").objects.filter(guest_of__in=tables)
    for guest in guests.filter(memberships=None):
        apps.get_model("tables", "Departure").objects.get_or_create(
            table_id=guest.guest_of,
            user=guest,
            defaults={"cause": "removed", "joined": guest.date_joined},
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_returns_and_links")]

    operations = [
        migrations.RunPython(name_the_absent, migrations.RunPython.noop),
        migrations.RunPython(keep_guests_seats, migrations.RunPython.noop),
    ]
