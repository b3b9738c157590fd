from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from sheets.tables.models import Table


def new_screen_token() -> str:
    """79 bits to type with a remote control: no capital, and no two signs that look alike."""
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


class ScreenLink(models.Model):
    """Opens a table's shared screen, without an account. Revoked by deleting it."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_screen_token)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    invites = models.BooleanField(default=False)
    """The screen shows the QR code of the table's invitation, whenever one is open."""
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("shared-screen", args=[self.token])
