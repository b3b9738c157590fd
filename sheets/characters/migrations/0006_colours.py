"""Each player's character gets a colour, distinct within its table."""

from collections import Counter
from typing import Any

from django.db import migrations, models

COLOURS = ("lilas", "azur", "safran", "mousse", "lagon", "fuchsia", "olive", "indigo")


def give_colours(apps: Any, editor: Any) -> None:
    characters = apps.get_model("characters", "Character")._base_manager
    seated = characters.filter(table__isnull=False, npc=False, deleted=None)
    given: Counter[str] = Counter()
    for id, table in list(seated.order_by("created", "pk").values_list("pk", "table")):
        characters.filter(pk=id).update(colour=COLOURS[given[table] % len(COLOURS)])
        given[table] += 1


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_cast")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.RunPython(give_colours, migrations.RunPython.noop),
    ]
