from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from rules.errors import Refusal
from sheets.access.seats import table_seat
from sheets.campaign.models import Dispatch, Webhook
from sheets.common.intents import Done, intent
from sheets.common.pages import live_page
from sheets.discord import addresses, webhooks
from sheets.journal.perform import locked
from sheets.screen.pages import table_context


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    webhook = Webhook.objects.filter(table=seat.place).select_related("author").first()
    context = table_context(seat, "diffusion")
    context |= {"allowed": bool(settings.DISCORD_ORIGIN), "webhook": webhook}
    if webhook is None:
        return render(request, "discord/discord.html", context)
    if webhook.stopped:
        context["stopped"] = webhook.failure
    elif webhooks.is_orphaned(webhook):
        context["stopped"] = webhooks.ORPHANED
    kinds = dict(webhooks.KINDS)
    if not seat.app.rules.has_initiative:
        del kinds[Dispatch.TURN]
    context |= {
        "kinds": kinds,
        "test": webhook.dispatches.filter(kind=Dispatch.TEST).last(),
        "waiting": webhook.dispatches.filter(pending=True, withdrawn=False).count(),
    }
    return render(request, "discord/discord.html", context)


@sensitive_post_parameters()
@sensitive_variables()
@intent
def connect(request: HttpRequest, id: str) -> Done:
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        _require_allowed()
        webhooks.connect(seat, addresses.parse(request.POST.get("adresse", "")))
    return Done("Le salon est relié.", go=reverse("discord", args=[id]))


@intent
def choose(request: HttpRequest, id: str) -> Done:
    with _webhook(request, id) as webhook:
        webhooks.choose(webhook, request.POST.getlist("quoi"))
    return Done()


@intent
def test(request: HttpRequest, id: str) -> Done:
    with _webhook(request, id) as webhook:
        _require_allowed()
        webhooks.send_test(webhook)
    return Done()


@intent
def remove(request: HttpRequest, id: str) -> Done:
    with _webhook(request, id) as webhook:
        # A tap that has waited offline must not remove an address pasted since.
        if request.GET.get("webhook") != webhook.pk:
            raise Refusal("L’adresse a changé entre-temps : elle n’est pas retirée.")
        webhooks.remove(webhook)
    return Done("L’adresse est retirée.", "Pour reprendre les envois, collez-la de nouveau.")


@contextmanager
def _webhook(request: HttpRequest, id: str) -> Iterator[Webhook]:
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        webhook = Webhook.objects.filter(table=seat.place).first()
        if webhook is None:
            raise Refusal("Aucun salon Discord n’est relié à cette table.")
        yield webhook


def _require_allowed() -> None:
    if not settings.DISCORD_ORIGIN:
        raise Refusal("Discord est désactivé sur ce serveur.")
