from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sheets.accounts import backends
from sheets.accounts.forms import AccountForm, DeletionForm, SignInForm, SignUpForm
from sheets.accounts.models import User, name_key, user_of
from sheets.common.addresses import local_url
from sheets.common.intents import param
from sheets.live.publishing import end_streams
from sheets.seating.deletion import delete_account
from sheets.storage.locks import lock_user

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)


def open_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backends.NAME)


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


def account(request: HttpRequest) -> HttpResponse:
    """Name, password and address. A guest who saves it becomes a full user and keeps everything."""
    user = user_of(request)
    form = AccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        signed_in_with = user.password
        user.name, user.email = form.cleaned_data["name"], form.cleaned_data["email"]
        user.username, user.guest_of = name_key(user.name), ""
        if password := form.cleaned_data["password"]:
            user.set_password(password)
        try:
            with transaction.atomic():
                # A new password, or a link to a guest's seat, has just ended this sign-in.
                if lock_user(user.pk).password != signed_in_with:
                    return redirect("home")
                user.save(update_fields=["name", "email", "username", "guest_of", "password"])
                end_streams(user=user.pk)
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("name", "Ce nom vient d’être pris.")
        else:
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Votre compte est à jour.")
            return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


def delete(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(user_of(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    delete_account(user_of(request))
    auth.logout(request)
    messages.success(request, "Votre compte et vos données sont supprimés.")
    return redirect("home")
