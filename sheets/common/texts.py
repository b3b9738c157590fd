"""Free text that several people may write at once. On a conflict both texts are kept."""

from django.db import models

from rules.errors import Refusal
from rules.files.limits import MAX_NOTES
from rules.text import clean


class SharedText(models.Model):
    """Its methods change the instance only. Call them under the table's lock, then save it."""

    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    writer = models.CharField(max_length=64, blank=True)
    """The open field that wrote last, which cannot be in conflict with itself."""
    key = models.CharField(max_length=64, blank=True)
    rival = models.TextField(blank=True)
    """What someone else wrote meanwhile, kept until it is merged or put aside."""

    class Meta:
        abstract = True

    def write(self, text: str, version: str, writer: str, key: str) -> bool:
        """Take a field's text, typed over that `version`. False if there is nothing to save."""
        text = clean(text)
        if len(text) > MAX_NOTES:
            raise Refusal(f"Ce texte fait {len(text)} caractères : la limite est de 100 000.")
        # A field's keys are its writer and the time: a save delayed past the next is out of date.
        late = all(one.startswith(f"{writer}-") for one in (key, self.key)) and key < self.key
        # Ending a conflict adds the other text after the one that this key saved.
        if key == self.key and not f"{self.text}\n\n".startswith(f"{text}\n\n"):
            raise Refusal(
                "Cet envoi a déjà servi à un autre texte : celui-ci n’est pas enregistré."
            )
        if text == self.text or key == self.key or late:
            return False
        if version != str(self.version) and not (writer and writer == self.writer) and self.text:
            self.rival = self._with_displaced_text()
        self.text, self.writer, self.key = text, writer[:64], key
        self.version += 1
        return True

    def _with_displaced_text(self) -> str:
        """The other version, once the present text joins it. It has the same limit as the text."""
        if not self.rival:
            return self.text
        rival = f"{self.rival}\n\n{self.text}"
        if len(rival) > MAX_NOTES:
            raise Refusal(
                "Ce texte a changé entre-temps, et son autre version dépasserait 100 000 "
                "caractères : votre texte n’est pas enregistré. Copiez-le, puis réunissez ou "
                "écartez l’autre version."
            )
        return rival

    def settle(self, *, merge: bool, seen: str) -> None:
        """End a conflict: append the other text, or drop it. `seen` is its length on screen."""
        if not merge and self.rival and seen != str(len(self.rival)):
            raise Refusal("L’autre version vient de changer : relisez-la avant de l’écarter.")
        if merge and self.rival:
            if len(self.text) + len(self.rival) + 2 > MAX_NOTES:
                raise Refusal("Réunis, les deux textes dépasseraient 100 000 caractères.")
            self.text, self.writer = f"{self.text}\n\n{self.rival}", ""
        self.rival = ""
        self.version += 1
