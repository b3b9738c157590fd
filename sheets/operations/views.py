from typing import Any

from axes.utils import reset as forget_failures
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import password_validation
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from sheets.accounts import backends
from sheets.accounts.forms import LineField
from sheets.accounts.models import User
from sheets.live.publishing import end_streams
from sheets.operations import passwords


class _WhoForm(forms.Form):
    who = LineField(label="Votre nom ou votre adresse électronique", max_length=254)


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = _WhoForm(request.POST if request.method == "POST" else None)
    if settings.EMAIL_HOST and form.is_valid():
        passwords.mail_links(form.cleaned_data["who"])
        return redirect(f"{request.path}?suite=1")
    context = {"form": form, "by_mail": bool(settings.EMAIL_HOST), "sent": "suite" in request.GET}
    return render(request, "operations/forgotten_password.html", context)


class _PasswordForm(forms.Form):
    password = forms.CharField(
        label="Nouveau mot de passe",
        help_text="Huit caractères au moins.",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["password"])
        self.user.save(update_fields=["password"])
        forget_failures(username=self.user.username)
        end_streams(user=self.user.pk)
        return self.user


class NewPassword(PasswordResetConfirmView):
    template_name = "operations/new_password.html"
    form_class = _PasswordForm
    reset_url_token = "choisir"
    post_reset_login = True
    post_reset_login_backend = backends.NAME
    success_url = reverse_lazy("home")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user and passwords.accounts().filter(pk=user.pk).first()

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Votre nouveau mot de passe est enregistré")
        return super().form_valid(form)
