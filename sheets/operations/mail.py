"""Sending mail after the page has been answered."""

import logging
import threading
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

_log = logging.getLogger(__name__)


class InBackground(EmailBackend):
    """Waiting for a slow mail server, or failing with it, would tell which accounts exist."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        threading.Thread(target=self._deliver, args=(email_messages,), name="mail").start()
        return len(email_messages)

    def _deliver(self, messages: Sequence[EmailMessage]) -> None:
        try:
            super().send_messages(messages)
        except Exception as error:
            _log.error("A message could not be mailed: %s", error)
