from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0008_fight_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="date",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="on_discord",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="x_card",
            field=models.CharField(blank=True, default="", max_length=24),
        ),
    ]
