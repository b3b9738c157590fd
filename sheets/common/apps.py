from importlib import import_module

from django.apps import AppConfig


class CommonConfig(AppConfig):
    name = "sheets.common"

    def ready(self) -> None:
        import_module("sheets.common.converters")
