from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_prompts_of_the_absent"),
        ("journal", "0003_cuts"),
        ("tables", "0002_returns_and_links"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="prompt",
            index=models.Index(
                condition=models.Q(("dismissed", False)),
                fields=["table", "character"],
                name="open_prompts",
            ),
        ),
    ]
