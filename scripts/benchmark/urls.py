from django.http import HttpRequest, HttpResponse
from django.urls import path

from config import urls
from sheets.accounts.models import user_of


def _floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=200 if user_of(request).is_active else 403)


urlpatterns = [path("floor/", _floor), *urls.urlpatterns]
