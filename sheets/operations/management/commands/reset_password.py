from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.runs import Addresses
from rules.errors import Refusal
from rules.text import suggestion, to
from sheets.accounts.models import name_key
from sheets.operations import passwords


class Command(BaseCommand):
    help = "Print a link with which the owner of an account chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the name with which they sign in")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if (user := passwords.accounts().filter(username=name_key(name)).first()) is None:
            near = suggestion(name, passwords.accounts().values_list("name", flat=True))
            raise Refusal(f"Aucun compte actif ne s’appelle « {name} ».{near}")
        site = settings.SITE_URL or Addresses.read().for_others
        self.stdout.write(
            f"À transmettre {to(user.name)}. Ce lien sert une fois, pendant un jour :"
        )
        self.stdout.write(site + passwords.reset_path(user))
