from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0004_open_prompts"),
    ]

    operations = [
        migrations.AddField(
            model_name="reply",
            name="link",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
