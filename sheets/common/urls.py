from django.urls import path

from sheets.common import views

urlpatterns = [
    path("healthz", views.health, name="health"),
]
