from typing import Any

from django.db import migrations, models

from rules import changes
from rules.history.cuts import made


def store_whole_values(apps: Any, schema_editor: Any) -> None:
    """Without its cuts, an earlier version would take a part of a list for the whole of it."""
    Change = apps.get_model("journal", "Change")
    shortened = Change.objects.filter(cuts__isnull=False).values_list("kind", "record")
    for kind, record in set(shortened):
        fields: dict[str, Any] = {}
        for row in Change.objects.filter(kind=kind, record=record).order_by("entry", "pk"):
            if row.cuts:
                stored = changes.Change(kind, record, row.before, row.after)
                row.after = made(fields, stored, row.cuts)
                row.before = row.before | {name: fields[name] for name in row.cuts}
                row.save(update_fields=["before", "after"])
            fields |= row.after or {}


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_trust")]

    operations = [
        migrations.AddField(model_name="change", name="cuts", field=models.JSONField(null=True)),
        migrations.RunPython(migrations.RunPython.noop, store_whole_values),
    ]
