from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0007_former_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="key",
            field=models.CharField(blank=True, default="", max_length=24),
        ),
    ]
