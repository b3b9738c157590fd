from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sheets.accounts.forms import SignInForm, SignUpForm
from sheets.accounts.models import User, user_of
from sheets.common.intents import param
from sheets.common.pages import local_url
from sheets.live.publishing import end_streams

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)


def open_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    destination = local_url(request, param(request, "next"))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = User.objects.create_user(
                    form.cleaned_data["name"], form.cleaned_data["password"]
                )
        except IntegrityError:
            form.add_error("name", "Ce nom vient d’être pris.")
        else:
            open_session(request, user)
            return redirect(destination or "home")
    return render(request, "accounts/sign_up.html", {"form": form, "next": destination})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    end_streams(user=user_of(request).pk)
    auth.logout(request)
    return redirect("home")
