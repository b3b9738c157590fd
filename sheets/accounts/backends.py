from typing import Any

from django.contrib.auth.backends import ModelBackend

from sheets.accounts.models import User

NAME = "sheets.accounts.backends.Accounts"
"""As a session stores it."""


class Accounts(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        # Every request asks, and the ORM takes longer to write this query than to run it.
        for user in User.objects.raw("SELECT * FROM accounts_user WHERE id = %s", [user_id]):
            if self.user_can_authenticate(user):
                return user
        return None
