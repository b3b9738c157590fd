from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "sheets.discord"

    def ready(self) -> None:
        from sheets.discord import relay  # noqa: F401  It connects its receivers.
