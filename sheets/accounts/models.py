import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.http import HttpRequest
from django.utils import timezone

from rules.draft import new_id
from rules.text import one_line
from sheets.common.models import PublicId

NAME_LENGTH = 40


def name_key(name: str) -> str:
    """What makes two names the same at sign-in: phones capitalise as they please."""
    return unicodedata.normalize("NFKC", one_line(name)).casefold()[:150]


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=name_key(username or ""), guest_of="")

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=name_key(username), name=one_line(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)

    def create_passwordless(self, name: str, guest_of: str = "", username: str = "") -> "User":
        """A user with no password, whose name need not be unique."""
        user = self.model(username=username or f"#{new_id()}", name=name, guest_of=guest_of)
        user.set_unusable_password()
        user.save()
        return user


class User(PublicId, AbstractBaseUser, PermissionsMixin):
    username = models.CharField("identifiant", max_length=150, unique=True)
    name = models.CharField("nom", max_length=NAME_LENGTH)
    email = models.EmailField("adresse électronique", blank=True)
    guest_of = models.CharField("invité de la table", max_length=24, blank=True)
    is_active = models.BooleanField("actif", default=True)
    is_staff = models.BooleanField("administrateur", default=False)
    date_joined = models.DateTimeField("inscription", default=timezone.now)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "compte"

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        """A guest has no password and is bound to one table."""
        return bool(self.guest_of)


def user_of(request: HttpRequest) -> User:
    """The signed-in user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user
