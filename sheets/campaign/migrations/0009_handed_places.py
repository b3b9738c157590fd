from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_released_and_inherited"),
    ]

    operations = [
        migrations.AddField(
            model_name="formerplayer",
            name="handed",
            field=models.JSONField(null=True),
        ),
    ]
