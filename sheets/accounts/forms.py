from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from rules.text import one_line
from sheets.accounts.models import NAME_LENGTH, User, name_key


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


def name_field(label: str = "Votre nom", help_text: str = "") -> LineField:
    widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "words"})
    return LineField(label=label, max_length=NAME_LENGTH, help_text=help_text, widget=widget)


class SignUpForm(forms.Form):
    name = name_field(help_text="Celui que votre table verra. Il sert aussi à vous connecter.")
    password = forms.CharField(
        label="Mot de passe",
        help_text="Huit caractères au moins.",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    user: User | None = None
    """The account that already has a name, when there is one."""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.startswith("#"):
            raise forms.ValidationError("Un nom ne peut pas commencer par « # ».")
        if (
            User.objects.filter(username=name_key(name))
            .exclude(pk=self.user and self.user.pk)
            .exists()
        ):
            raise forms.ValidationError(f"Le nom « {name} » est déjà pris.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            password_validation.validate_password(password)
        return password


class _ConfirmedForm(forms.Form):
    """Asks for the present password, where the account has one."""

    def __init__(self, user: User, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user: User | None = user
        if user.has_usable_password():
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            label = "Mot de passe actuel"
            self.fields["current"] = forms.CharField(label=label, strip=False, widget=widget)

    def clean_current(self) -> str:
        if not (self.user and self.user.check_password(self.cleaned_data["current"])):
            raise forms.ValidationError("Ce n’est pas votre mot de passe.")
        return ""


class AccountForm(_ConfirmedForm, SignUpForm):
    email = forms.EmailField(
        label="Adresse électronique",
        help_text="Facultative. Elle ne sert qu’à remplacer un mot de passe oublié.",
        required=False,
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data, initial={"name": user.name, "email": user.email})
        if user.has_usable_password():
            password = self.fields["password"]
            password.label, password.required = "Nouveau mot de passe", False
            password.help_text = "Laissez ce champ vide pour garder le vôtre."


class DeletionForm(_ConfirmedForm):
    sure = forms.BooleanField(label="Je comprends que c’est définitif")


class SignInForm(AuthenticationForm):
    username = name_field()
    error_messages = {
        "invalid_login": "Ce nom et ce mot de passe ne vont pas ensemble.",
        "inactive": "Ce compte est suspendu. Adressez-vous à la personne qui gère ce serveur.",
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only whoever knows its password learns that an account is suspended."""
        name, password = name_key(self.cleaned_data["username"]), self.cleaned_data["password"]
        suspended = User.objects.filter(username=name, is_active=False).first()
        if suspended and suspended.check_password(password):
            return forms.ValidationError(self.error_messages["inactive"], code="inactive")
        return super().get_invalid_login_error()


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name against which failed sign-ins are counted."""
    return name_key((credentials or request.POST).get("username", ""))
