"""Links that let someone choose a new password, sent by e-mail or handed over by an operator."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from sheets.accounts.models import User, name_key

_log = logging.getLogger(__name__)


def accounts() -> QuerySet[User]:
    """Those that a name and a password open: no guest, and nobody from the demo."""
    return User.objects.filter(is_active=True, guest_of="").exclude(username__startswith="#")


def reset_path(user: User) -> str:
    """It works once, for a day."""
    id = urlsafe_base64_encode(user.pk.encode())
    return reverse("new-password", args=[id, default_token_generator.make_token(user)])


def mail_links(name_or_address: str) -> None:
    named = Q(username=name_key(name_or_address)) | Q(email__iexact=name_or_address)
    for user in accounts().filter(named).exclude(email=""):
        context = {"name": user.name, "link": settings.SITE_URL + reset_path(user)}
        body = render_to_string("operations/reset_mail.txt", context)
        try:
            send_mail("Votre mot de passe sur Tablée", body, None, [user.email])
        except Exception as error:
            # An error page would tell a stranger that the account exists.
            _log.error("A password reset could not be mailed: %s", error)
