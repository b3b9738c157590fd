"""Django's admin, for accounts alone: game state changes through the journal or not at all."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import get_random_string

from rules.text import that
from sheets.accounts.forms import SignUpForm, name_field
from sheets.accounts.models import User, name_key
from sheets.common.addresses import local_url, public_url
from sheets.live.publishing import end_streams
from sheets.operations import passwords
from sheets.seating.deletion import delete_account


class _Site(admin.AdminSite):
    site_header = site_title = "Tablée"
    index_title = "Administration"
    enable_nav_sidebar = False

    @login_not_required
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Through the site's own sign-in, which has the rate limits."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("Cette page sert à l’administration du serveur.")
        return redirect_to_login(
            local_url(request, request.GET.get("next")) or reverse("admin:index")
        )


site = _Site()


class _NewAccountForm(forms.ModelForm):  # type: ignore[type-arg]
    name = name_field("Nom", "Celui avec lequel cette personne se connectera.")
    user = None
    clean_name = SignUpForm.clean_name


@admin.register(User, site=site)
class _Accounts(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "email", "guest", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff")
    search_fields = ("name", "username", "email")
    ordering = ("-date_joined",)
    actions = ("reset_password",)

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """There is one kind of administrator, so no permission to hand out."""
        return self.admin_site.has_permission(request)

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission

    @admin.display(description="invité", boolean=True)
    def guest(self, user: User) -> bool:
        return user.is_guest

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        standing = ("is_active", "date_joined", "last_login") if obj else ()
        return ("name", "email", "is_staff", *standing)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        # Nobody shuts themselves out, and a guest's seat is any GM's to reopen.
        own = ("is_active", "is_staff") if obj == request.user else ()
        guest = ("is_staff",) if obj and obj.username.startswith("#") else ()
        return ("name", "date_joined", "last_login", *own, *guest) if obj else ()

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **options: Any
    ) -> Any:
        form = {} if obj else {"form": _NewAccountForm}
        return super().get_form(request, obj, change, **options | form)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.username = name_key(obj.name)
            obj.set_password(get_random_string(40))
        obj.save()
        end_streams(user=obj.pk)
        if not change:
            self._show_link(request, obj)

    @admin.action(description="Créer un lien de nouveau mot de passe")
    def reset_password(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        if len(chosen) > 1:
            messages.error(request, "Cochez un seul compte à la fois.")
        elif user := passwords.accounts().filter(pk=chosen[0].pk).first():
            self._show_link(request, user)
        else:
            messages.error(request, "Ce compte est désactivé, ou n’a pas de mot de passe.")

    def _show_link(self, request: HttpRequest, user: User) -> None:
        link = public_url(request, passwords.reset_path(user))
        messages.info(
            request, f"Pour {that(user.name)} choisisse son mot de passe, sous un jour : {link}"
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own list would follow the foreign keys, which `delete_account` does not."""
        lines = [f"{user.name}, ses personnages, et ses tables sans autre MJ" for user in objs]
        return lines, {"comptes": len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
