from importlib import import_module

from django.apps import AppConfig


class StoryConfig(AppConfig):
    name = "sheets.story"

    def ready(self) -> None:
        import_module("sheets.story.previously")  # It connects its receivers.
