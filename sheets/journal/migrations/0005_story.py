from typing import Any

from django.db import migrations, models

from rules.text import searchable

BATCH = 2000


def _fill(editor: Any, rows: Any, *fields: str) -> None:
    table = editor.quote_name(rows.model._meta.db_table)
    listed = rows.order_by("pk").values_list("pk", *fields)
    batch = list(listed[:BATCH])
    while batch:
        words = [(searchable(" ".join(texts)), id) for id, *texts in batch]
        with editor.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET words = %s WHERE id = %s", words)
        batch = list(listed.filter(pk__gt=batch[-1][0])[:BATCH])


def make_searchable(apps: Any, editor: Any) -> None:
    _fill(editor, apps.get_model("journal", "Entry").objects.all(), "sentence")
    told = apps.get_model("journal", "Change").objects.exclude(summary="")
    _fill(editor, told, "title", "summary")


class Migration(migrations.Migration):
    dependencies = [("journal", "0004_open_prompts")]

    operations = [
        migrations.AddField(
            "reply", "link", models.CharField(blank=True, default="", max_length=200)
        ),
        migrations.AddField("change", "milestones", models.JSONField(null=True)),
        migrations.AddField("change", "words", models.TextField(blank=True, default="")),
        migrations.AddField("entry", "words", models.TextField(blank=True, default="")),
        migrations.RunPython(make_searchable, migrations.RunPython.noop),
    ]
